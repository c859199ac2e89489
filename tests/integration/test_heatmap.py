import io
from xml.etree import ElementTree

import pytest
from PIL import Image

SVG = "{http://www.w3.org/2000/svg}"
ASKED = {"board": ["0.1.1...1."], "mines": 3}  # safe, a mine, safe, a mine, and a 50/50


def cells_of(client, asked):
    """The shapes of each cell in the first row, and the cell's corner."""
    response = client.post("/heatmap?format=svg", json=asked)
    assert response.headers["content-type"] == "image/svg+xml"
    root = ElementTree.fromstring(response.content)
    tiles = {f"#{tile.get('id')}": list(tile) for tile in root.iter(f"{SVG}g")}
    uses = sorted((int(use.get("y")), int(use.get("x")), use.get("href")) for use in root.iter(f"{SVG}use"))
    return [(tiles[name], x, y) for y, x, name in uses[: len(asked["board"][0])]]


def test_colour_runs_from_white_to_red_in_both_formats(client):
    cells = cells_of(client, ASKED)
    picture = Image.open(io.BytesIO(client.post("/heatmap", json=ASKED).content))
    assert picture.format == "PNG"
    for col, colour in {5: "ffffff", 7: "f09898", 3: "e23030"}.items():
        shapes, x, y = cells[col]
        assert shapes[1].get("fill") == f"#{colour}"
        assert bytes(picture.getpixel((x + 6, y + 34))).hex() == colour


def test_proofs_and_the_advised_move_differ_in_shape(client):
    cells = cells_of(client, ASKED)
    outlines = [tuple(shape.get("points") for shape in cells[col][0]) for col in (1, 5, 3, 7)]
    assert len(set(outlines)) == 4
    assert cells[7][0][2].text == "50"


@pytest.mark.parametrize(
    ("options", "label"),
    [({"density": 0.0001}, "<1"), ({"density": 0.9999}, ">99"), ({"mines": 1, "method": "sample"}, "~50")],
)
def test_only_a_proof_looks_certain(client, options, label):
    assert [shapes[2].text for shapes, _, _ in cells_of(client, {"board": [".."]} | options)] == [label] * 2


@pytest.mark.parametrize(
    ("path", "board", "code"),
    [("/heatmap?format=gif", ".", "invalid_request"), ("/heatmap", "3.", "inconsistent_board")],
)
def test_a_fault_is_a_problem_object(client, path, board, code):
    response = client.post(path, json={"board": board})
    assert (response.status_code, response.json()["code"]) == (422, code)
