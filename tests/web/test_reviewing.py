import pytest
from playwright.sync_api import expect

from tests.replay.writers import WRITERS, mouse
from tests.web.games import LAYOUT, start_game

ROWS = [LAYOUT[start : start + 9] for start in range(0, 81, 9)]


def test_a_lost_game_is_judged_reviewed_and_played_on(sheet):
    start_game(sheet)
    sheet.cell(0, 0).click()
    before = sheet.labels()
    sheet.cell(2, 2).click()
    expect(sheet.verdict).to_contain_text("You lost: a blunder")
    sheet.verdict.get_by_role("button", name="Review").click()
    expect(sheet.verdict).to_contain_text("Move 3: a blunder")
    assert sheet.marked("played") == [20]
    [better] = sheet.marked("advised")
    assert LAYOUT[better] != "*"
    expect(sheet.verdict).to_contain_text(f"Better was {divmod(better, 9)}, proven safe")
    expect(sheet.why).to_contain_text(f"Why {divmod(better, 9)} is safe")
    expect(sheet.page.locator("#curve .mistake").last).to_be_visible()

    sheet.button("Previous move").click()
    expect(sheet.verdict).to_contain_text("Move 2: a needless guess")
    sheet.page.reload()
    expect(sheet.verdict).to_contain_text("Move 2: a needless guess")
    sheet.press("ArrowRight")
    sheet.button("Play on").click()
    assert sheet.labels() == before
    sheet.button("Auto-play").click()
    expect(sheet.verdict).to_contain_text("You won")
    expect(sheet.verdict).to_contain_text("3BV")


def test_losing_a_forced_fifty_fifty_is_bad_luck(sheet):
    sheet.open(["01.", "01."], mines=1, game="classic", layout="20", moves="o0t0")
    sheet.cell(0, 2).click()
    expect(sheet.verdict).to_contain_text("You lost: bad luck")


def test_a_loss_by_chord_names_the_chord_and_is_analyzed_before_it(sheet):
    start_game(sheet)
    sheet.cell(3, 7).click(button="right")
    before = sheet.marked("open")
    sheet.cell(4, 6).click(button="middle")
    expect(sheet.verdict).to_contain_text(
        "chord on (4, 6) opened the mine at (4, 7). Wrongly flagged: (3, 7)"
    )
    sheet.page.reload()
    sheet.button("Analyze this position").click()
    assert sheet.marked("open") == before
    expect(sheet.why).to_contain_text("(4, 7)")


@pytest.mark.parametrize(("kind", "name"), [("avf", "game.avf"), ("raw", "game.txt")])
def test_a_dropped_replay_is_reviewed_and_its_player_stays_text(sheet, kind, name):
    events = mouse(("left", 4, 4), ("right", 4, 7), ("both", 4, 6), ("left", 0, 5))
    sheet.open(["."])
    sheet.transfer("drop", WRITERS[kind](ROWS, events, b"<b>Ada</b>"), "application/octet-stream", name)
    expect(sheet.page.locator("#overview")).to_contain_text("<b>Ada</b>")
    assert sheet.marked("played") == [5] and sheet.marked("flag") == [43]
    sheet.page.get_by_role("slider").click(position={"x": 1, "y": 9})
    expect(sheet.verdict).to_contain_text("Move 1: the first click")
    assert sheet.marked("open") == []
    sheet.button("Next move").click()
    expect(sheet.verdict).to_contain_text("Chorded on (4, 6)")


def test_a_damaged_replay_says_why(sheet):
    sheet.open(["."])
    sheet.transfer(
        "drop", WRITERS["avf"](ROWS, mouse(("left", 4, 4)))[:20], "application/octet-stream", "a.avf"
    )
    expect(sheet.page.get_by_role("alert")).to_contain_text("replay")
    expect(sheet.page.locator("#text")).to_have_value("")
