"""What happened, in sentences."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext, gettext_lazy, ngettext

from games.display.durations import reaction_time
from games.display.kezao.words import COLOURS, card_name, listed, rule_name
from games.rules.game import Event
from games.rules.kezao.values import (
    Accused,
    CallAsked,
    Done,
    Judged,
    Outcome,
    Played,
    Rolled,
    RoundEnded,
    RoundStarted,
    RuleShown,
    ThrowClosed,
    ThrowVoided,
)

# These lines are worded to suit one card or many, since a throw can have a dozen late ones.
_LATE = {
    "late_full": gettext_lazy("Too late, the slots were full: %(names)s."),
    "late_ended": gettext_lazy("Too late, the round was already won: %(names)s."),
    "late_barred": gettext_lazy("Taken back, as a mistake came first: %(names)s."),
}


def tell(event: Event, names: Sequence[str]) -> str | None:
    """Single cards get no line: the close of the throw tells what became of each."""
    match event:
        case RoundStarted(number, starter):
            text = gettext("Round %(number)d is dealt, and %(name)s rolls first.")
            return text % {"number": number, "name": names[starter]}
        case CallAsked(seat, colour):
            text = gettext("%(name)s has to call: with or without %(colour)s?")
            return text % {"name": names[seat], "colour": COLOURS[colour]}
        case Rolled(seat):
            return gettext("%(name)s rolls the dice.") % {"name": names[seat]}
        case RuleShown(rule):
            return gettext("The dice ask for cards %(rule)s.") % {"rule": rule_name(rule)}
        case Accused(seat, owner, _, rightly):
            text = (
                gettext("%(name)s spots a mistake by %(owner)s.")
                if rightly
                else gettext("%(name)s wrongly accuses %(owner)s, and may not spot again in this throw.")
            )
            return text % {"name": names[seat], "owner": names[owner]}
        case ThrowClosed(outcome):
            return " ".join(_closing(outcome, names))
        case ThrowVoided(roller):
            return gettext("The throw was cut short, so %(name)s rolls again.") % {"name": names[roller]}
        case RoundEnded():
            return _round_won(event, names)
    return None


def retell(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case Played(seat, card):
            return gettext("%(name)s plays a card (%(card)s).") % {
                "name": names[seat],
                "card": card_name(card),
            }
        case Done(seat):
            return gettext("%(name)s is done.") % {"name": names[seat]}
    return tell(event, names)


def verdict(judged: Judged, outcome: Outcome, names: Sequence[str]) -> str:
    """What became of one card of a closed throw."""
    values = {"name": names[judged.seat], "time": reaction_time(judged.ms)}
    if judged.verdict == "slot":
        return gettext("%(name)s took a slot at %(time)s.") % values
    if judged.verdict != "mistake":
        return _LATE[judged.verdict] % {"names": _timed([judged], names)}
    if drawn := outcome.drawn[judged.seat]:
        return ngettext(
            "%(name)s made a mistake at %(time)s and draws %(count)d card.",
            "%(name)s made a mistake at %(time)s and draws %(count)d cards.",
            drawn,
        ) % {**values, "count": drawn}
    return gettext("%(name)s made a mistake at %(time)s, but no card is left to draw.") % values


def late_for_now(seats: Sequence[int], names: Sequence[str]) -> str:
    """Of the cards that hold no slot in a throw that is still open, given by their owners."""
    owners = listed(names[seat] for seat in dict.fromkeys(seats))
    return gettext("Too late, unless a slot comes free: %(names)s.") % {"names": owners}


def _closing(outcome: Outcome, names: Sequence[str]) -> Iterator[str]:
    yield _slots(outcome, names)
    yield from (verdict(judged, outcome, names) for judged in outcome.cards if judged.verdict == "mistake")
    for reason, text in _LATE.items():
        if late := [judged for judged in outcome.cards if judged.verdict == reason]:
            yield text % {"names": _timed(late, names)}


def _timed(cards: Sequence[Judged], names: Sequence[str]) -> str:
    return listed(f"{names[judged.seat]} ({reaction_time(judged.ms)})" for judged in cards)


def _slots(outcome: Outcome, names: Sequence[str]) -> str:
    rule = rule_name(outcome.rule)
    fastest = [judged for judged in outcome.cards if judged.verdict == "slot"]
    if not fastest:
        return gettext("Nobody got rid of a card %(rule)s.") % {"rule": rule}
    return ngettext(
        "The card %(rule)s came from %(names)s.", "The cards %(rule)s came from %(names)s.", len(fastest)
    ) % {"rule": rule, "names": _timed(fastest, names)}


def _round_won(event: RoundEnded, names: Sequence[str]) -> str:
    if event.by_fewest_cards:
        text = ngettext(
            "Round %(number)d is out of throws. %(names)s holds the fewest cards and scores a point.",
            "Round %(number)d is out of throws. %(names)s hold the fewest cards and score a point each.",
            len(event.scorers),
        )
    else:
        text = ngettext(
            "%(names)s has no cards left and wins round %(number)d.",
            "%(names)s have no cards left and share round %(number)d.",
            len(event.scorers),
        )
    return text % {"number": event.number, "names": listed(names[seat] for seat in event.scorers)}
