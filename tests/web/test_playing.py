import re

import pytest
from playwright.sync_api import expect

START = 4 * 9 + 4


@pytest.fixture
def layout(sheet):
    """Starts a seeded no-guess Beginner game in the centre, and gives its layout as one string."""
    sheet.open(["."])
    sheet.page.evaluate("() => { Math.random = () => 0.25; }")
    sheet.button("Play").click()
    sheet.page.get_by_label("New board").select_option("Beginner")
    with sheet.page.expect_response("**/generate") as dealt:
        sheet.cell(4, 4).click()
    expect(sheet.verdict).to_contain_text("10 mines left")
    assert dealt.value.request.post_data_json["no_guess"] is True
    return "".join(dealt.value.json()["layout"])


def test_hints_and_steps_are_true_and_auto_play_wins(sheet, layout):
    assert sheet.marked("safe") == sheet.marked("mine") == sheet.marked("exact") == []
    sheet.button("Hint").click()
    expect(sheet.why).to_contain_text("Hint")
    mines, safe = sheet.marked("mine"), sheet.marked("safe")
    assert mines + safe and [layout[cell] == "*" for cell in mines + safe] == [1] * len(mines) + [0] * len(
        safe
    )
    sheet.button("Step").click()
    expect(sheet.why).to_be_hidden()
    assert sheet.marked("flag") == mines and set(safe) <= set(sheet.marked("open"))
    sheet.button("Auto-play").click()
    expect(sheet.verdict).to_contain_text("You won")
    assert sheet.marked("open") == [cell for cell, symbol in enumerate(layout) if symbol != "*"]


def test_a_flag_guards_a_cell_and_a_mine_ends_the_game(sheet, layout):
    mine = sheet.cell(*divmod(layout.index("*"), 9))
    mine.click(button="right")
    mine.click()
    expect(sheet.verdict).to_contain_text("9 mines left")
    sheet.press("f", "Enter")
    expect(sheet.verdict).to_contain_text("You lost")
    assert len(sheet.marked("unopened-mine")) == 9
    sheet.button("Take it back").click()
    expect(sheet.verdict).to_contain_text("10 mines left")


def test_a_finished_number_opens_its_neighbours(sheet, layout):
    def around(cell):
        return {other for other in range(81) if abs(other // 9 - cell // 9) < 2 > abs(other % 9 - cell % 9)}

    opened, mines = set(sheet.marked("open")), {cell for cell in range(81) if layout[cell] == "*"}
    clue = min(cell for cell in opened if around(cell) - opened - mines)
    for mine in around(clue) & mines:
        sheet.cell(*divmod(mine, 9)).click(button="right")
    sheet.cell(*divmod(clue, 9)).click()
    assert around(clue) - mines <= set(sheet.marked("open"))


def test_a_game_survives_a_reload_and_can_be_analyzed(sheet, layout):
    before = sheet.labels()
    expect(sheet.page).to_have_url(re.compile(f"deal=.*-{START}"))
    sheet.page.reload()
    expect(sheet.verdict).to_contain_text("10 mines left")
    assert sheet.labels() == before
    sheet.button("Analyze this position").click()
    expect(sheet.verdict).to_contain_text("it is safe")


def test_the_switch_deals_an_ordinary_board(sheet, layout):
    sheet.page.get_by_label("No guessing").uncheck()
    with sheet.page.expect_request("**/generate") as sent:
        sheet.button("Step").click()
    assert sent.value.post_data_json["no_guess"] is False
    expect(sheet.verdict).to_contain_text("10 mines left")
