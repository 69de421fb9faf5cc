"""One moment of a replay, with the ways on from it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.urls import reverse

from games.display import display_of, words
from games.display.position import render_position, scene_of
from games.models.past import FACE_UP, Moment, Viewpoint
from games.reviews.score_chart import place_of


def link_to(match_id: str, number: int, viewpoint: Viewpoint | None) -> str:
    return f"{reverse('replay', args=[match_id])}?move={number}&seat={viewpoint}"


def link_to_earlier(match_id: str, number: int) -> str:
    return f"{reverse('earlier', args=[match_id])}?move={number}"


def lay_out(moment: Moment, last: int, finding: Mapping[str, Any] | None) -> dict[str, Any]:
    """`finding` is what a review says of the next move."""
    sight = replace(moment.sight, advised=finding["advised"]) if finding else moment.sight
    number, viewpoint = moment.number, moment.viewpoint
    spreads = display_of(sight.rules.key).face_up(scene_of(sight)) if viewpoint == FACE_UP else ()
    return _position(replace(moment, sight=sight), last, lambda to: link_to(sight.id, to, viewpoint)) | {
        "page_url": reverse("replay", args=[sight.id]),
        "moment_url": reverse("replay_moment", args=[sight.id]),
        "finding": finding,
        "face_up": [spread for spread in spreads if spread.cards],
        "viewpoints": [(seat, link_to(sight.id, number, seat.position)) for seat in sight.seats],
        "face_up_link": link_to(sight.id, number, FACE_UP),
        "cursor": place_of(number, last),
    }


def lay_out_earlier(moment: Moment, last: int) -> dict[str, Any]:
    """A moment of a `SeenPast`, which offers no other view."""
    match_id = moment.sight.id
    return _position(moment, last, lambda to: link_to_earlier(match_id, to)) | {
        "page_url": reverse("earlier", args=[match_id]),
        "moment_url": reverse("earlier_moment", args=[match_id]),
    }


def _position(moment: Moment, last: int, link: Callable[[int], str]) -> dict[str, Any]:
    number, sight = moment.number, moment.sight
    ways = {"first": 0, "previous": max(0, number - 1), "next": min(last, number + 1), "last": last}
    return {
        "moment": moment,
        "sight": sight,
        "last": last,
        "position": render_position(sight),
        "told": list(words.tell(moment.lines, sight)),
        "links": {way: link(to) for way, to in (ways | {"here": number}).items()},
    }
