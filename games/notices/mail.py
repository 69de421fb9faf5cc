"""The transport that sends mail."""

import logging
from collections.abc import Sequence
from uuid import NAMESPACE_OID, uuid4, uuid5

from allauth.account.models import EmailAddress

from accounts.mail.refused import RefusedAddress, blames_recipient
from accounts.models import User
from accounts.preferences import MailMode
from games import faults
from games.models import Notice
from games.notices.letters import compose
from games.notices.transport import News, Transport, Unreachable

logger = logging.getLogger(__name__)


class Mail(Transport):
    bundles = True

    def __init__(self, reader: User) -> None:
        super().__init__(reader)
        addresses = EmailAddress.objects.filter(user=reader, verified=True, refusal=None)
        self.address = addresses.order_by("-primary").first()

    @property
    def is_digest(self) -> bool:
        return self.reader.mail_mode == MailMode.DIGEST

    def reaches_reader(self) -> bool:
        # Somebody who is shut out cannot read on the site why, so that one mail goes whatever they chose.
        return bool(self.address) and not (self.reader.is_active and self.reader.mail_mode == MailMode.NEVER)

    def send(self, news: Sequence[News], subject: str) -> None:
        reader, notices = self.reader, [notice for one in news for notice in one.notices]
        first = notices[0]
        if reader.mail_mode == MailMode.UNTIL_VISIT and reader.mailed_since_visit and not first.message_id:
            return
        # Some mail programs thread by the headers, and others by the subject, so it never changes.
        thread = first.match_id if len(news) == 1 else None
        sections = [one.section for one in news]
        try:
            compose(reader, self.address.email, subject, sections, _key_of(notices), thread).send()
        except OSError as error:
            if not blames_recipient(error):
                raise
            logger.info("The address of user %d refuses mail. The site tells them so.", reader.pk)
            RefusedAddress.objects.get_or_create(address=self.address)
            raise Unreachable from error
        faults.mail.note_success()
        if first.match_id:
            User.objects.filter(pk=reader.pk).update(mailed_since_visit=True)

    def note_failure(self, error: OSError) -> None:
        # An SMTP error's text may quote the address, which is kept out of the log.
        faults.mail.note(f"{type(error).__name__}, for user {self.reader.pk}")


def _key_of(notices: Sequence[Notice]) -> str:
    """Names the mail that tells these notices. Their ids would not do, since a restore reuses them."""
    fresh = uuid4()
    Notice.objects.among(notices).filter(mail_key=None).update(mail_key=fresh)
    keys = sorted(f"{notice.pk}:{notice.mail_key or fresh}" for notice in notices)
    return uuid5(NAMESPACE_OID, " ".join(keys)).hex
