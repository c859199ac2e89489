import pytest

from sapper_app.api.settings import Settings


@pytest.mark.parametrize(
    "text",
    [
        "https://a.example,http://[::1]",
        " https://a.example/, http://[::1] ",
        '["https://a.example", "http://[::1]"]',
    ],
)
def test_origins_as_people_list_them(monkeypatch, text):
    monkeypatch.setenv("SAPPER_CORS_ORIGINS", text)
    assert Settings().cors_origins == ["https://a.example", "http://[::1]"]


def test_an_empty_variable_is_unset_and_a_level_may_be_in_capitals(monkeypatch):
    monkeypatch.setenv("SAPPER_PORT", "")
    monkeypatch.setenv("SAPPER_LOG_LEVEL", "WARNING")
    assert (Settings().port, Settings().log_level) == (8000, "warning")
