"""The transport that sends a push to one device."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from http import HTTPStatus

import msgspec
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from games import faults
from games.models import Notice, PushDevice
from games.notices.letters import Section
from games.notices.push import sealing, services
from games.notices.transport import News, NotYet, Transport, Unreachable
from games.play.reading import waiting_matches

PATIENCE_SECONDS = 10
USUAL_REST = timedelta(minutes=1)
# A push service keeps a push this long for a device that is off.
KEPT, CALL_KEPT = timedelta(days=1), timedelta(minutes=5)
# A push holds about 4,000 bytes, and a character can take six in JSON.
LONGEST_TITLE, LONGEST_BODY = 100, 500


class Push(Transport):
    bundles = False

    def __init__(self, reader: User, device_id: int, patience: float = PATIENCE_SECONDS) -> None:
        super().__init__(reader)
        self.device = PushDevice.objects.filter(pk=device_id, user=reader).first()
        self.patience = patience

    def reaches_reader(self) -> bool:
        # The owner may have taken its service off the list since the device subscribed.
        return bool(self.device and services.service_of(self.device.endpoint))

    def send(self, news: Sequence[News], subject: str) -> None:
        [one] = news
        is_call = any(notice.is_call for notice in one.notices)
        self.show(one.section, _tag(one.notices[0]), CALL_KEPT if is_call else KEPT)

    def show(self, section: Section, tag: str, kept: timedelta) -> None:
        """A later push with the same tag replaces this one, both at the service and on the screen."""
        if not (device := self.device) or not self.reaches_reader():
            raise Unreachable
        if device.rests_until and device.rests_until > timezone.now():
            raise NotYet(device.rests_until)
        keys = sealing.site_keys()
        headers = {
            "Authorization": sealing.authorization(device.endpoint, keys),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(int(kept.total_seconds())),
            # The service reads this header, and must not learn from it who plays with whom.
            "Topic": sha256(f"{device.auth} {tag}".encode()).hexdigest()[:32],
            # A sleeping phone may put off anything less, and each push is for somebody to read.
            "Urgency": "high",
        }
        body = sealing.encrypt(self._message(section, tag), device, keys)
        _heed(services.post(device.endpoint, body, headers, self.patience), device)

    def note_failure(self, error: OSError) -> None:
        faults.push.note(f"{type(error).__name__}: {error}, for user {self.reader.pk}")

    def _message(self, section: Section, tag: str) -> bytes:
        sentences = [*section.sentences]
        if section.deadline:
            sentences.append(_("You have until %(deadline)s.") % {"deadline": section.deadline})
        body = " ".join(sentences)
        return msgspec.json.encode(
            {
                "title": section.title[:LONGEST_TITLE],
                "body": body if len(body) <= LONGEST_BODY else f"{body[:LONGEST_BODY]}…",
                "lang": get_language(),
                "url": section.url,
                "tag": tag,
                "waiting": len(waiting_matches(self.reader.pk)),
            }
        )


def _tag(notice: Notice) -> str:
    return notice.match_id or notice.tournament_id or f"{notice.kind}-{notice.message_id or 0}"


def _heed(answer: services.Answer, device: PushDevice) -> None:
    rows = PushDevice.objects.filter(pk=device.pk)
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        rows.end()
        raise Unreachable
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS or (answer.status >= 500 and answer.retry_at):
        until = answer.retry_at or timezone.now() + USUAL_REST
        rows.update(rests_until=until)
        raise NotYet(until)
    if not 200 <= answer.status < 300:
        raise ConnectionError(f"{services.service_of(device.endpoint)} answered {answer.status}")
    faults.push.note_success()
