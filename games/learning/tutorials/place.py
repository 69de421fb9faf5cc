"""Where a learner is in a lesson. The address holds all of it, so reloading and going back both work."""

import re
from dataclasses import dataclass

from django.http import QueryDict

from games.learning.tutorials.attempt import Made
from games.rules.game import Millis

MOST_MOVES = 20
LONGEST_MS = 99_000


@dataclass(frozen=True)
class Place:
    step: int = 1  # the number of the exercise; any beyond the last is the end of the lesson
    made: tuple[Made, ...] = ()
    began: int = 0  # when the try did, in Unix milliseconds
    is_retry: bool = False
    table: str = ""  # the id of the one that the learner came from

    @classmethod
    def read(cls, fields: QueryDict) -> "Place":
        """Whatever is malformed counts as missing."""

        def valid(name: str, pattern: str) -> str:
            value = str(fields.get(name, ""))
            return value if re.fullmatch(pattern, value) else ""

        pairs = re.findall(r"\b([0-9]{1,4})-([0-9]{1,5})\b", str(fields.get("made", "")))
        return cls(
            step=int(valid("step", "[1-9][0-9]?") or 1),
            made=tuple(Made(int(choice), int(at)) for choice, at in pairs[:MOST_MOVES]),
            began=int(valid("began", "[0-9]{1,15}") or 0),
            is_retry="retry" in fields,
            table=valid("table", "[A-Za-z0-9]{1,32}"),
        )

    def fields(self) -> dict[str, str]:
        values = {
            "step": self.step,
            "made": ".".join(f"{choice}-{at}" for choice, at in self.made),
            "began": self.began,
            "retry": int(self.is_retry),
            "table": self.table,
        }
        return {name: str(value) for name, value in values.items() if value}

    def elapsed(self, now: int) -> Millis:
        return min(max(0, now - self.began), LONGEST_MS)
