import re

import pytest
from playwright.sync_api import expect


def test_it_opens_on_an_analyzed_example(sheet):
    sheet.open()
    expect(sheet.verdict).to_contain_text("Open (3, 6): it is safe")
    expect(sheet.why).to_contain_text("1-1")
    assert sheet.labels()[3][5:9] == ["13% mine", "safe, advised", "safe", "flag, proven"]


def test_a_position_is_entered_by_keyboard_and_undone(sheet):
    sheet.open(["....."], mines=2)
    sheet.page.get_by_role("grid").focus()
    sheet.press(*["ArrowLeft"] * 4, "m", "ArrowRight", "1", "ArrowRight", "ArrowRight", "2")
    assert sheet.labels() == [["wrong flag, advised", "1", "mine", "2", "mine"]]
    expect(sheet.notices).to_contain_text("1 wrong flag: (0, 0)")
    sheet.press("Delete")
    assert sheet.labels()[0][3].startswith("50% mine")
    sheet.press("Control+z")
    assert sheet.labels()[0][3] == "2"


def test_a_painted_stroke_is_one_undo(sheet):
    sheet.open()
    sheet.page.get_by_label("New board").select_option("Beginner")
    sheet.button("Paint").click()
    sheet.cell(0, 0).hover()
    sheet.page.mouse.down()
    for col in (1, 2):
        sheet.cell(0, col).hover()
    sheet.page.mouse.up()
    sheet.cell(8, 8).click(button="right")
    assert (sheet.marked("open"), sheet.marked("flag")) == ([0, 1, 2], [80])
    expect(sheet.page.get_by_role("spinbutton", name="Left")).to_have_value("9")
    sheet.button("Undo").click(click_count=2)
    assert sheet.marked("open") == []


def test_a_phone_enters_by_touch_and_the_page_fits_it(phone):
    phone.open(["." * 30] * 16, mines=99)
    phone.cell(0, 0).tap()
    phone.button("3").tap()
    assert phone.marked("mine") == [1, 30, 31]
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_selecting_a_proven_cell_shows_its_clues_and_steps(sheet):
    sheet.open(["1.1..", "SSSS1"])
    sheet.cell(0, 4).click()
    expect(sheet.why).to_contain_text("Why (0, 4) is a mine")
    expect(sheet.why).to_contain_text("rests on 2 earlier steps")
    assert sheet.marked("clue") == [9]
    sheet.why.get_by_role("listitem").nth(1).hover(position={"x": 4, "y": 4})
    assert sheet.marked("clue") == [0]


def test_a_contradiction_is_lit_and_kept_and_offers_open_edges(sheet):
    sheet.open(["...", "...", "..."], mines=2)
    sheet.cell(0, 1).click()
    sheet.press("6")
    expect(sheet.verdict).to_contain_text("impossible")
    assert (sheet.marked("blamed"), sheet.labels()[0][1]) == ([1], "6")
    sheet.button("The board goes on past the top").click()
    assert sheet.labels()[1][1].startswith("75% mine")


def test_without_a_total_the_usual_one_is_a_tap_away(sheet):
    sheet.open(["." * 16] * 30)
    assert sheet.labels()[5][5] == "hidden"
    sheet.button("Use the usual 99 mines").click()
    assert sheet.labels()[5][5] == "21% mine"


@pytest.mark.parametrize(("density", "shown"), [(0.0001, "<1% mine"), (0.9999, ">99% mine")])
def test_an_unproven_cell_never_shows_0_or_100(sheet, density, shown):
    sheet.open(["..."], density=density)
    assert {label.removesuffix(", advised") for label in sheet.labels()[0]} == {shown}


def test_estimates_look_different(sheet):
    sheet.open([".1.1..."], mines=2)
    sheet.page.get_by_text("Options").click()
    with sheet.page.expect_request("**/analyze") as sent:
        sheet.page.locator("#method").select_option("1,000 samples")
    assert sent.value.post_data_json["samples"] == 1000
    assert (sheet.marked("exact"), sheet.marked("estimate")) == ([], [0, 2, 4, 5, 6])
    expect(sheet.cell(0, 0)).to_have_text(re.compile(r"~\d+"))


def test_a_late_reply_never_overwrites_a_newer_one(sheet):
    sheet.open(["..."], mines=1)
    # Deaf to cancelling, and holding back the first reply until it is released.
    sheet.page.evaluate("""() => {
        const send = window.fetch;
        window.fetch = async (path, { body, method }) => {
            window.fetch = send;
            const response = await send(path, { body, method });
            const answer = await response.json();
            response.json = async () => answer;
            await new Promise((resolve) => (window.release = resolve));
            return response;
        };
    }""")
    sheet.cell(0, 0).click()
    sheet.press("1")
    sheet.page.wait_for_function("() => Boolean(window.release)")
    sheet.press("0")
    newer = [["0", "safe, advised", "mine"]]
    assert sheet.labels() == newer
    sheet.page.evaluate("async () => { window.release(); await new Promise(requestAnimationFrame); }")
    assert sheet.labels() == newer


def test_a_custom_board_of_100_by_100(sheet):
    sheet.open(["1."])
    sheet.page.get_by_label("New board").select_option("Custom")
    for name, value in {"width": "100", "height": "100", "mines": "2000"}.items():
        sheet.page.locator(f"[name={name}]").fill(value)
    sheet.page.get_by_label("Keep the cells").check()
    sheet.press("Enter")
    expect(sheet.cell(99, 99)).to_have_attribute("aria-label", re.compile("20% mine"))
    assert sheet.labels()[0][:2] == ["1", "33% mine"]
