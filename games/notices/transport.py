"""What the outbox asks of a way of notifying."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from accounts.models import User
from games.models import Notice
from games.notices.letters import Section


@dataclass(frozen=True)
class News:
    """One section, and the notices that it tells."""

    section: Section
    notices: Sequence[Notice]


class Unreachable(Exception):
    """The transport has found that it no longer reaches the reader, and has taken note."""


class NotYet(Exception):
    """The other end has asked to be left alone until then."""

    def __init__(self, until: datetime) -> None:
        self.until = until


class Transport(ABC):
    """Carries news to one mailbox or device. The outbox decides what goes, and when."""

    bundles: ClassVar[bool]  # whether one sending may hold several sections

    def __init__(self, reader: User) -> None:
        self.reader = reader

    @property
    def is_digest(self) -> bool:
        return False

    @abstractmethod
    def reaches_reader(self) -> bool: ...

    @abstractmethod
    def send(self, news: Sequence[News], subject: str) -> None:
        """The news is tried again later if this raises anything."""

    @abstractmethod
    def note_failure(self, error: OSError) -> None:
        """Logs that the other server failed."""
