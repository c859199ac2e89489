def test_a_board_is_read_even_if_its_numbers_conflict(client):
    answer = client.post("/read", params={"legend": '{"e": "F"}'}, content="3x1x1\nH8e\n").json()
    assert answer == {"board": [".8F"], "mines": 1, "warnings": []}


def test_an_unreadable_board_names_its_cell(client):
    response = client.post("/read", content="..\n.o")
    assert (response.status_code, response.json()["cells"]) == (422, [{"row": 1, "col": 1}])
