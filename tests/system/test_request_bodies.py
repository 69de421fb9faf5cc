import json

import pytest

JSON = {"Content-Type": "application/json"}


def whole(body):
    return body


def chunked(body):
    return (body[start : start + 4096] for start in range(0, len(body), 4096))


@pytest.mark.parametrize("sent", [whole, chunked])
@pytest.mark.parametrize("size", [70_000, 3_000_000])
def test_an_oversize_body_gets_413_as_json(people, sent, size):
    body = json.dumps({"game": "x" * size, "seats": 2}).encode()

    answer = people[0].http.post("/matches", content=sent(body), headers=JSON)

    assert (answer.status_code, answer.json()["error"]) == (413, "too_large")
    assert people[0].http.get("/matches", params={"limit": 1}).is_success


def test_a_chunked_body_within_the_limit_is_read_whole(people):
    body = b" " * 10_000 + json.dumps({"game": "coloretto", "seats": 2}).encode()

    assert people[0].http.post("/matches", content=chunked(body), headers=JSON).status_code == 201
