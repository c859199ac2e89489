"""Screenshots over HTTP and on the command line."""

import json
import subprocess

from PIL import Image

import sapper
from sapper_app.api.schemas import Analysis, Recognition
from tests.live import SAPPER
from tests.vision.painter import SIDE, encoded, paint, position

BOARD = position(16, 30, 99, seed=2)
PICTURE = paint(BOARD, counter=99 - "".join(BOARD).count("F"))


def test_recognize_reads_the_board_and_its_total(client):
    seen = Recognition.model_validate(client.post("/recognize", content=encoded(PICTURE)).json())
    assert (seen.board, seen.mines, seen.uncertain_cells) == (BOARD, 99, [])
    assert round(seen.grid.cell_width) == SIDE


def test_a_screenshot_is_analyzed_as_its_board_is_even_past_the_limit_for_text(client):
    body = encoded(PICTURE.resize((PICTURE.width * 3 // 2, PICTURE.height * 3 // 2)), "BMP")
    assert len(body) > 2 << 20
    answer = client.post(
        "/analyze/file?time_limit=20&strategy=safest", content=body, headers={"content-type": "text/plain"}
    )
    result = Analysis.model_validate(answer.json())
    assert (result.mines, result.recognition.board) == (99, BOARD)
    assert [(cell.row, cell.col) for cell in result.safe_cells] == sapper.analyze(BOARD, mines=99).safe_cells


def test_a_picture_without_a_board_is_a_problem(client):
    for route in ("/recognize", "/analyze/file"):
        answer = client.post(route, content=encoded(Image.new("RGB", (300, 200))))
        assert (answer.status_code, answer.json()["code"]) == (422, "no_board_found")


def test_sapper_analyze_takes_a_screenshot():
    line = [*SAPPER, "analyze", "-", "--json", "--time-limit", "20"]
    result = json.loads(subprocess.run(line, input=encoded(PICTURE), capture_output=True, check=True).stdout)
    assert (result["board"], result["mines"], result["recognition"]["mines"]) == (BOARD, 99, 99)
