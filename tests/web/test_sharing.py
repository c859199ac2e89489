import re

from playwright.sync_api import expect
from tests.screen.painter import cell_box, encoded, paint, position

from sapper.board import Board, read_board


def test_pasted_text_is_analyzed_and_its_title_stays_text(sheet):
    sheet.open()
    sheet.transfer("paste", "<b>my game</b>\n\n1,,\n1,1,\n")
    expect(sheet.notices).to_contain_text("<b>my game</b>")
    assert sheet.labels() == [["1", "mine", "safe, advised"], ["1", "1", "safe"]]


def test_a_dropped_file_brings_its_total_and_is_kept_despite_a_contradiction(sheet):
    sheet.open()
    sheet.transfer("drop", "3x1x1\nH3H\n".encode("utf-16"), "application/octet-stream")
    expect(sheet.verdict).to_contain_text("impossible")
    assert sheet.labels() == [["hidden", "3", "hidden"]]
    expect(sheet.page.locator("#mines")).to_have_value("1")


def test_ambiguous_text_is_kept_and_each_reading_is_a_button(sheet):
    sheet.open()
    sheet.transfer("paste", ".1x")
    expect(sheet.page.locator("#text")).to_have_value(".1x")
    sheet.button("'.' is an open zero").click()
    expect(sheet.page.locator("#import-dialog")).to_be_hidden()
    assert sheet.labels() == [["0", "1", "mine"]]


def test_a_pasted_screenshot_is_read_and_a_doubtful_cell_is_corrected(sheet):
    board = position(9, 9, 10, seed=3)
    cells = "".join(board)
    odd = cells.index("1", 31)
    misprinted = re.findall(".{9}", f"{cells[:odd]}7{cells[odd + 1 :]}")
    sheet.open(["."])
    sheet.transfer("paste", encoded(paint(misprinted)), "image/png")
    expect(sheet.notices).to_contain_text("in doubt")
    assert odd in sheet.marked("uncertain")
    sheet.cell(*divmod(odd, 9)).click()
    sheet.press("1")
    assert odd not in sheet.marked("uncertain")
    assert sheet.marked("n1") == [cell for cell, symbol in enumerate(cells) if symbol == "1"]


def test_a_dropped_screenshot_that_is_cut_off_is_taken_as_a_crop(sheet):
    picture = paint(position(16, 16, 40, seed=1)).crop((0, 0, *cell_box(10, 11)[2:]))
    sheet.open(["."])
    sheet.transfer("drop", encoded(picture), "image/png")
    expect(sheet.notices).to_contain_text("goes on unseen: bottom, right")


def test_an_uncertain_cell_proves_nothing_and_is_never_advised_until_it_is_checked(sheet):
    sheet.open(["0.1.", "SSSS"], uncertain="0")
    assert sheet.labels()[0] == ["0, uncertain", "hidden", "1", "hidden"]
    sheet.button("Check the next").click()
    sheet.press("Enter")
    assert sheet.labels()[0] == ["0", "safe, advised", "1", "mine"]

    sheet.open(["01."], uncertain="1")
    expect(sheet.verdict).to_contain_text("Check the marked cells")
    assert sheet.marked("advised") == sheet.marked("safe") == []


def test_a_crop_takes_no_total_until_it_is_called_whole(sheet):
    sheet.open(["1."], edges="top")
    assert sheet.labels() == [["1", "hidden"]]
    expect(sheet.page.locator("#mines")).to_be_disabled()
    sheet.button("It is the whole board").click()
    assert sheet.labels() == [["1", "mine"]]


def test_the_position_lives_in_the_link(sheet):
    sheet.open(["F1...", "*S..."], density=0.3, edges="left", flags="trust")
    sheet.cell(0, 1).click()
    sheet.press("3")
    before = sheet.labels()
    expect(sheet.page).to_have_url(re.compile("F3"))
    sheet.page.reload()
    assert sheet.labels() == before
    assert before[0][:2] == ["flag, trusted", "3"]


def test_a_damaged_link_says_so(sheet):
    sheet.open(["."])
    sheet.page.evaluate("location.hash = 'board=hhhh-h1'")
    expect(sheet.notices).to_contain_text("damaged")


def test_exports_are_what_sapper_reads(sheet):
    rows = ("F2*", "...")
    sheet.open(rows, mines=2)
    sheet.button("Share").click()
    files = {}
    for name in ("Text", ".mine", "PNG", "SVG"):
        with sheet.page.expect_download() as saved:
            sheet.button(name).click()
        files[name] = saved.value.path().read_bytes()
    assert read_board(files["Text"]) == Board(rows)
    assert read_board(files[".mine"]) == Board(rows, 2)
    assert files["PNG"].startswith(b"\x89PNG") and files["SVG"].startswith(b"<svg")
