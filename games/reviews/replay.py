"""One moment of a replay, with the ways on from it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.urls import reverse

from games.display import display_of, words
from games.display.position import render_position, scene_of
from games.models.past import FACE_UP, Moment, Viewpoint
from games.reviews.score_chart import place_of


def link_to(match_id: str, number: int, viewpoint: Viewpoint) -> str:
    return f"{reverse('replay', args=[match_id])}?move={number}&seat={viewpoint}"


def lay_out(moment: Moment, last: int, finding: Mapping[str, Any] | None) -> dict[str, Any]:
    """`finding` is what a review says of the next move."""
    sight = replace(moment.sight, advised=finding["advised"]) if finding else moment.sight
    number, viewpoint = moment.number, moment.viewpoint
    spreads = display_of(sight.rules.key).face_up(scene_of(sight)) if viewpoint == FACE_UP else ()
    ways = {"first": 0, "previous": max(0, number - 1), "next": min(last, number + 1), "last": last}
    return {
        "moment": moment,
        "sight": sight,
        "finding": finding,
        "last": last,
        "position": render_position(sight),
        "face_up": [spread for spread in spreads if spread.cards],
        "told": list(words.tell(moment.lines, sight)),
        "links": {way: link_to(sight.id, to, viewpoint) for way, to in (ways | {"here": number}).items()},
        "viewpoints": [(seat, link_to(sight.id, number, seat.position)) for seat in sight.seats],
        "face_up_link": link_to(sight.id, number, FACE_UP),
        "cursor": place_of(number, last),
    }
