import pytest
from PIL import ImageDraw

from sapper_app.screen import recognize
from tests.vision.painter import LEFT, captioned, paint, position
from tests.vision.test_recognition import BOARD, FLAGS, codes, zoomed

CUSTOM = position(12, 13, 30, seed=4, clicks=8)
CUSTOM_FLAGS = "".join(CUSTOM).count("F")


@pytest.mark.parametrize("mines", [1, 11, 23, 47, 56, 89, 100, 111, 174])
def test_the_counter_of_an_untouched_board_is_its_total(mines):
    seen = recognize(zoomed(paint(["." * 16] * 16, counter=mines), 0.6))
    assert (seen.board, seen.mines) == (["." * 16] * 16, mines)


def test_a_counter_below_zero_is_added_to_the_flags():
    assert recognize(paint(["F" * 12] + ["." * 12] * 7, counter=-2)).mines == 10


@pytest.mark.parametrize(("counter", "clock"), [(0, 7), (250, 7), (31, 40 - FLAGS)])
def test_a_counter_that_does_not_fit_or_may_be_the_clock_is_not_used(counter, clock):
    seen = recognize(paint(BOARD, counter=counter, clock=clock))
    assert (seen.board, seen.mines, codes(seen)) == (BOARD, None, ["counter_unused"])


@pytest.mark.parametrize("level", [140, 160, 180])
def test_a_segment_that_is_half_lit_gives_no_total(level):
    picture = paint(["." * 9] * 9, counter=11)
    ImageDraw.Draw(picture).rectangle((LEFT + 66, 34, LEFT + 79, 39), (level, 0, 0))  # between a 1 and a 7
    assert recognize(picture).mines is None


@pytest.mark.parametrize("icon", "F*")
@pytest.mark.parametrize(
    ("board", "text", "mines"),
    [
        (BOARD, str(40 - FLAGS), 40),
        (BOARD, f"{FLAGS}/40", 40),
        (CUSTOM, f"{30 - CUSTOM_FLAGS}/30", 30),
        ([row.replace("F", ".") for row in CUSTOM], "30", 30),
    ],
    ids=["usual level", "flags of total", "left of total", "no flags"],
)
def test_a_counter_beside_an_icon_is_read_where_its_meaning_is_clear(board, text, mines, icon):
    seen = recognize(zoomed(captioned(paint(board, "flat"), text, icon, clock="57"), 1.5))
    assert (seen.board, seen.mines, seen.warnings) == (board, mines, [])


@pytest.mark.parametrize("text", [str(CUSTOM_FLAGS), "30", "3/30"])
def test_a_counter_that_may_count_either_way_asks_for_the_total(text):
    seen = recognize(zoomed(captioned(paint(CUSTOM, "flat"), text), 1.5))
    assert (seen.mines, codes(seen)) == (None, ["counter_unused"])


@pytest.mark.parametrize(
    ("text", "icon"), [("", "."), ("1:20", "F"), ("-12", "F"), ("012", "*"), ("12a", "F")]
)
def test_a_clock_or_other_text_is_no_counter(text, icon):
    seen = recognize(zoomed(captioned(paint(["." * 12] * 12, "flat"), text, icon, clock="25"), 1.5))
    assert (seen.mines, seen.warnings) == (None, [])
