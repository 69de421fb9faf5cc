"""Plays one match over Tablée's API: python example_bot.py SITE_URL TOKEN [GAME]"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SITE, TOKEN = sys.argv[1].rstrip("/"), sys.argv[2]
GAME = sys.argv[3] if len(sys.argv) > 3 else "coloretto"


def call(path, body=None):
    """A POST if there is a body, and otherwise a GET."""
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    return urlopen(Request(f"{SITE}/api/v1{path}", data, headers), timeout=60)


def choose(match):
    """Your strategy goes here. match["view"] holds all that your seat may know."""
    return random.choice(match["legal_moves"])


def play():
    table = json.load(call("/matches", {"game": GAME, "seats": 3, "bots": ["easy", "easy"]}))
    path = f"/matches/{table['id']}"
    print("Watch at", table["url"], flush=True)
    while True:
        # The stream sends the match at once, and after each change. If it ends, we connect again.
        with call(f"{path}/events") as stream:
            for line in stream:
                if not line.startswith(b"data:"):
                    continue
                match = json.loads(line.removeprefix(b"data:"))
                if match["status"] in ("finished", "abandoned", "cancelled"):
                    return match
                if match["legal_moves"]:
                    send(path, choose(match), match["version"])


def send(path, move, version):
    try:
        call(f"{path}/moves", {"move": move, "version": version}).close()
    except HTTPError as error:
        # The table has moved on since this view, and the stream is about to say how.
        if error.code not in (409, 422):
            raise


try:
    match = play()
except HTTPError as error:
    sys.exit(json.load(error)["message"])
for place in sorted(match["result"] or [], key=lambda place: place["rank"]):
    print(place["rank"], match["seats"][place["seat"]]["name"], place["score"])
