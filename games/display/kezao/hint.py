"""Why a hint's dice or call suit the hand. A race has no hints."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.kezao import words
from games.rules.kezao.dice import called_rule
from games.rules.kezao.values import Call, Move, Roll
from games.rules.kezao.view import View


def explain(view: View, move: Move) -> str | None:
    if isinstance(move, Roll):
        return _("%(roll)s: no other choice suits your cards better.") % {"roll": words.PICKS[move.dice]}
    if isinstance(move, Call):
        rule = called_rule(view.faces, move.with_)
        count = sum(map(rule.admits, view.hand))
        return ngettext(
            "Call “%(rule)s”: %(count)d of your cards fits.",
            "Call “%(rule)s”: %(count)d of your cards fit.",
            count,
        ) % {"rule": words.rule_name(rule), "count": count}
    return None
