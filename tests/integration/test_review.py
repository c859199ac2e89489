import pytest

from sapper_app.api.routes.review import Review
from tests.replay.writers import avf, mouse

LAYOUT = ["*...."]
MOVES = [
    {"action": "open", "row": 0, "col": 1, "time": 0},
    {"action": "open", "row": 0, "col": 0, "time": 0.15},
]
REPLAY = avf(LAYOUT, mouse(("left", 0, 1), ("left", 0, 0)))


def test_a_game_and_its_replay_file_get_the_same_review(client):
    answer = client.post("/review", json={"layout": LAYOUT, "moves": MOVES}).json()
    Review.model_validate(answer)
    assert (answer["result"], answer["loss"], answer["layout"]) == ("lost", "needless_guess", ["*1000"])
    assert answer["moves"][1] == MOVES[1] | {
        "opened": [{"row": 0, "col": 0}],
        "verdict": "needless_guess",
        "safety": 0.5,
        "best_move": {"row": 0, "col": 3, "safety": 1},
        "cost": 0.5,
        "win_chance": 1,
        "exact": True,
        "mistake": True,
    }
    from_file = client.post("/review/file", content=REPLAY).json()
    assert from_file == answer | {"player": "Ada", "program": "Minesweeper Arbiter 0.52.3"}


def test_options_reach_the_review(client):
    game = {"layout": ["B...."], "legend": {"B": "*"}, "topology": "torus", "moves": MOVES}
    assert client.post("/review", json=game).json()["layout"] == ["*1001"]
    assert client.post("/review/file?costs=false", content=REPLAY).json()["moves"][1]["cost"] is None


@pytest.mark.parametrize(
    ("path", "sent", "status", "code"),
    [
        ("/review/file", {"content": REPLAY[:100]}, 422, "invalid_replay"),
        ("/review/file", {"content": bytes(2**23 + 1)}, 413, "too_large"),
        ("/review/file?time_limit=999", {"content": REPLAY}, 422, "invalid_request"),
        ("/review", {"json": {"layout": ["*2."], "moves": []}}, 422, "invalid_board"),
        ("/review", {"json": {"layout": ["*"], "moves": MOVES}}, 422, "invalid_request"),
    ],
)
def test_a_fault_gets_its_code(client, path, sent, status, code):
    response = client.post(path, **sent)
    assert (response.status_code, response.json()["code"]) == (status, code)
