"""What a game provides for its lesson at `/learn/KEY/`. The code says "tutorial": a class has lessons too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from django.utils.safestring import SafeString

from games.rules.game import BaseMove

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Text: TypeAlias = "StrOrPromise"


@dataclass(frozen=True)
class Exercise:
    """One idea, and a prepared position in which the learner, in seat 0, puts it to use."""

    position: Any  # a state of the rules
    # What is said before each of the learner's moves. After the last, the game's own instruction takes over.
    tasks: Sequence[Text]
    solutions: Sequence[Sequence[BaseMove]]  # each way to do it right; the first is the one that is shown
    praise: Text
    # Why a move was wrong, from the view in which it was made.
    explain: Callable[[Any, Any], Text]
    # The rivals' moves after the learner's last, each with its seat. One that is not legal then is left out.
    replies: Sequence[tuple[int, BaseMove]] = ()
    is_guided: bool = False  # A hand points at the move at once, and not only at the second try.
    is_timed: bool = False  # The rules' own timer runs, from the learner's first move.
    luck: bytes = b""  # the seed of whatever is drawn or rolled
    # For those who cannot read: the task, or with a wrong move its explanation, from the learner's view.
    picture: Callable[[Any, Any], SafeString] | None = None


def always(text: Text) -> Callable[[Any, Any], Text]:
    """One explanation for every wrong move."""
    return lambda view, move: text
