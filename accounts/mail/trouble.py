"""Why a mail did not leave, in one line that says what to change, for the desk and the command alike."""

import smtplib
import socket
import ssl
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.mail.refused import blames_recipient
from accounts.mail.server import Encryption, MailServer
from accounts.mail.smtp import Unconfirmed

# These are OpenSSL's codes for a certificate that is too new or too old, and for another host's.
_OUT_OF_DATE, _OF_ANOTHER_HOST = (9, 10), (62, 64)


class Trouble(NamedTuple):
    field: str | None  # of the desk's form, if one is to blame
    sentence: str


def explain(error: Exception, server: MailServer, recipient: str) -> Trouble:
    field, sentence = _cause(error, server)
    facts = {
        "host": server.host,
        "port": server.port,
        "from": server.from_address,
        "recipient": recipient,
        "answer": _answer(error),
    }
    return Trouble(field, sentence % (facts | _terms(server)))


def _terms(server: MailServer) -> dict[str, str]:
    """Names each choice as it is named where this server was set."""
    if server.is_of_environment:
        return {
            "place": "EMAIL_URL",
            "sender": "EMAIL_FROM",
            "starttls": "smtp+tls://",
            "tls": "smtp+ssl://",
            "plain": "smtp://",
        }
    return {
        "place": _("the mail form"),
        "sender": _("“Sender”"),
        "starttls": _("the encryption “STARTTLS”"),
        "tls": _("the encryption “SSL/TLS”"),
        "plain": _("the encryption “None”"),
    }


def _cause(error: Exception, server: MailServer) -> tuple[str | None, str]:
    match error:
        case socket.gaierror():
            return "host", _(
                "The host %(host)s is unknown. Check its spelling in %(place)s, "
                "and that the site’s computer is online."
            )
        case ConnectionRefusedError():
            return "port", _(
                "%(host)s, port %(port)s, refused the connection. "
                "Check the port in %(place)s, and that the server runs."
            )
        case TimeoutError():
            return "port", _(
                "%(host)s, port %(port)s, timed out. "
                "Check the port in %(place)s, and that no firewall blocks it."
            )
        case ssl.SSLError():
            return _of_tls(error, server)
        case smtplib.SMTPServerDisconnected() | ConnectionResetError():
            return _of_silence(error, server)
        case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
            return "encryption", _(
                "%(host)s, port %(port)s, offers no STARTTLS. "
                "Check the port, or use %(plain)s for a server of your own."
            )
        case smtplib.SMTPNotSupportedError():
            return "encryption", _(
                "%(host)s, port %(port)s, offers no login. "
                "Use %(starttls)s, or take the user name and the password out of %(place)s."
            )
        case smtplib.SMTPAuthenticationError():
            refused = _(
                "The login was refused (%(answer)s). Check the user name and the password in %(place)s. "
                "Some providers want an app password."
            )
            encoded = _("In a URL, both must be percent-encoded.")
            return "password", f"{refused} {encoded}" if server.is_of_environment else refused
        case smtplib.SMTPResponseException():
            return _of_refusal(error, server)
        case smtplib.SMTPRecipientsRefused() if blames_recipient(error):
            return "to", _("The recipient %(recipient)s was refused (%(answer)s). Check that address.")
        case smtplib.SMTPRecipientsRefused():
            return None, _(
                "The server will not pass mail on to %(recipient)s (%(answer)s). "
                "Check the user name and the password in %(place)s, and %(sender)s."
            )
        case Unconfirmed():
            return None, _(
                "The server took the whole mail, but never confirmed it. See whether it arrives all the same."
            )
        case UnicodeEncodeError():
            return "password", _(
                "The user name or the password in %(place)s has a letter outside ASCII, such as é, "
                "which cannot be sent."
            )
    return None, _("The mail could not go through %(host)s, port %(port)s (%(answer)s).")


def _of_tls(error: ssl.SSLError, server: MailServer) -> tuple[str | None, str]:
    match error:
        case ssl.SSLCertVerificationError() if error.verify_code in _OF_ANOTHER_HOST:
            return "host", _(
                "The certificate of %(host)s was made for another name. "
                "In %(place)s, write the server’s name as your provider gives it."
            )
        case ssl.SSLCertVerificationError() if error.verify_code in _OUT_OF_DATE:
            return "host", _(
                "The certificate of %(host)s is not valid today (%(answer)s). "
                "Check the date of the site’s computer. If it is right, tell your provider."
            )
        case ssl.SSLCertVerificationError():
            return "host", _(
                "The certificate of %(host)s is not trusted (%(answer)s): no known authority signed it. "
                "If the server is your own, add its authority to the certificates of the site’s computer."
            )
        case _ if server.encryption == Encryption.TLS:
            return "encryption", _(
                "%(host)s, port %(port)s, does not start with TLS. "
                "Use %(starttls)s for this port, or else port 465."
            )
    return "encryption", _("%(host)s, port %(port)s, offered TLS, but could not agree on it (%(answer)s).")


def _of_silence(error: Exception, server: MailServer) -> tuple[str | None, str]:
    if isinstance(error.__context__, TimeoutError):
        what = _("%(host)s, port %(port)s, took the connection, then timed out.")
    else:
        what = _("%(host)s, port %(port)s, hung up.")
    if server.encryption == Encryption.TLS:
        field, advice = "port", _("Check the port in %(place)s: %(tls)s usually goes with 465.")
    else:
        field, advice = "encryption", _("If it expects TLS from the start, as port 465 does, use %(tls)s.")
    return field, f"{what} {advice}"


def _of_refusal(error: smtplib.SMTPResponseException, server: MailServer) -> tuple[str | None, str]:
    if error.smtp_code == 530 and server.encryption == Encryption.NONE and "TLS" in _answer(error):
        return "encryption", _("The server wants TLS (%(answer)s). Use %(starttls)s.")
    if error.smtp_code == 530:
        return "username", _(
            "The server wants a login (%(answer)s). Put a user name and a password in %(place)s."
        )
    if isinstance(error, smtplib.SMTPSenderRefused):
        return "sender", _(
            "The sender %(from)s was refused (%(answer)s). Set %(sender)s to an address of yours there."
        )
    if isinstance(error, smtplib.SMTPConnectError):
        return "port", _(
            "The server did not greet as a mail server does (%(answer)s). Check the port in %(place)s."
        )
    return None, _("The server refused the mail (%(answer)s).")


def _answer(error: Exception) -> str:
    """Gives the server's or the system's own words, on one line."""
    match error:
        case smtplib.SMTPResponseException():
            words = _reply(error.smtp_code, error.smtp_error)
        case smtplib.SMTPRecipientsRefused():
            words = _reply(*next(iter(error.recipients.values())))
        case ssl.SSLCertVerificationError():
            words = error.verify_message
        case _:
            words = str(error)
    return " ".join(words.split())


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
