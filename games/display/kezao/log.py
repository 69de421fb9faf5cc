"""What happened, in sentences."""

from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy, ngettext

from games.display.kezao.words import COLOURS, card_name, listed, rule_name, seconds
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
)

_LATE = {
    "late_full": gettext_lazy("%(name)s was too late at %(time)s: the slots were full."),
    "late_ended": gettext_lazy("%(name)s was too late at %(time)s: the round was already won."),
    "late_barred": gettext_lazy("%(name)s takes back the card played at %(time)s: it followed a mistake."),
}


def tell(event: Event, names: Sequence[str]) -> str | None:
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
        case Played(seat, card):
            text = gettext("%(name)s plays a card (%(card)s).")
            return text % {"name": names[seat], "card": card_name(card)}
        case Done(seat):
            return gettext("%(name)s is done for this throw.") % {"name": names[seat]}
        case Accused(seat, owner, _, rightly):
            text = (
                gettext("%(name)s spots a mistake by %(owner)s.")
                if rightly
                else gettext("%(name)s wrongly accuses %(owner)s, and may not spot again in this throw.")
            )
            return text % {"name": names[seat], "owner": names[owner]}
        case ThrowClosed(outcome):
            return " ".join([_slots(outcome, names), *returns(outcome, names)])
        case RoundEnded():
            return _round_won(event, names)
    return None


def verdict(judged: Judged, outcome: Outcome, names: Sequence[str]) -> str:
    """What became of one card of a closed throw."""
    values = {"name": names[judged.seat], "time": seconds(judged.ms)}
    if judged.verdict == "slot":
        return gettext("%(name)s took a slot at %(time)s.") % values
    if judged.verdict != "mistake":
        return _LATE[judged.verdict] % values
    if drawn := outcome.drawn[judged.seat]:
        return ngettext(
            "%(name)s made a mistake at %(time)s and draws %(count)d card.",
            "%(name)s made a mistake at %(time)s and draws %(count)d cards.",
            drawn,
        ) % {**values, "count": drawn}
    return gettext("%(name)s made a mistake at %(time)s, but no card is left to draw.") % values


def returns(outcome: Outcome, names: Sequence[str]) -> list[str]:
    """Why each card that went back did."""
    return [verdict(judged, outcome, names) for judged in outcome.cards if judged.verdict != "slot"]


def _slots(outcome: Outcome, names: Sequence[str]) -> str:
    rule = rule_name(outcome.rule)
    fastest = [
        f"{names[judged.seat]} ({seconds(judged.ms)})" for judged in outcome.cards if judged.verdict == "slot"
    ]
    if not fastest:
        return gettext("Nobody got rid of a card %(rule)s.") % {"rule": rule}
    return ngettext(
        "The card %(rule)s came from %(names)s.", "The cards %(rule)s came from %(names)s.", len(fastest)
    ) % {"rule": rule, "names": listed(fastest)}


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
