"""Why a mail did not leave, in one line that says what to change."""

import smtplib
import socket
import ssl

from django.conf import settings


def explain(error: Exception) -> str:
    server = f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT},"
    match error:
        case socket.gaierror():
            return f"The host {settings.EMAIL_HOST} is unknown. Check its spelling in EMAIL_URL, and the DNS."
        case ConnectionRefusedError():
            return f"{server} refused the connection. Check the port in EMAIL_URL, and that the server runs."
        case TimeoutError():
            return f"{server} timed out. Check the port in EMAIL_URL, and that no firewall blocks it."
        case ssl.SSLCertVerificationError():
            return (
                f"The certificate of {settings.EMAIL_HOST} is not trusted ({error.verify_message}). "
                "In EMAIL_URL, use the host name that it was made for. Check this machine's date too."
            )
        case ssl.SSLError() if settings.EMAIL_USE_SSL:
            return f"{server} does not start with TLS. Use smtp+tls:// for this port, or else port 465."
        case ssl.SSLError():
            return f"{server} offered TLS, but could not agree on it ({error.reason})."
        case smtplib.SMTPServerDisconnected() | ConnectionResetError():
            silent = isinstance(error.__context__, TimeoutError)
            what = "took the connection, then timed out" if silent else "hung up"
            if settings.EMAIL_USE_SSL:
                return f"{server} {what}. Check the port in EMAIL_URL: smtp+ssl:// usually goes with 465."
            return f"{server} {what}. If it expects TLS from the start, as port 465 does, use smtp+ssl://."
        case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
            return f"{server} offers no STARTTLS. Check the port, or use smtp:// for a relay of your own."
        case smtplib.SMTPNotSupportedError():
            return (
                f"{server} offers no login. Use smtp+tls://, or take the user and password out of EMAIL_URL."
            )
        case smtplib.SMTPAuthenticationError():
            return (
                f"The login was refused ({_answer(error.smtp_code, error.smtp_error)}). Check the user and "
                "password in EMAIL_URL, percent-encoded. Some providers want an app password."
            )
        case smtplib.SMTPResponseException():
            return _refusal(error)
        case smtplib.SMTPRecipientsRefused():
            address, (code, text) = next(iter(error.recipients.items()))
            return (
                f"The recipient {address} was refused ({_answer(code, text)}). "
                "Check the address, and whether the server needs a login to relay mail."
            )
        case UnicodeEncodeError():
            return "The user or the password in EMAIL_URL has a letter outside ASCII, which cannot be sent."
    return f"The mail could not go through {server} because of this: {_one_line(str(error))}"


def _refusal(error: smtplib.SMTPResponseException) -> str:
    answer = _answer(error.smtp_code, error.smtp_error)
    if error.smtp_code == 530 and not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL) and "TLS" in answer:
        return f"The server wants TLS ({answer}). Start EMAIL_URL with smtp+tls://."
    if error.smtp_code == 530:
        return f"The server wants a login ({answer}). Put a user and a password in EMAIL_URL."
    if isinstance(error, smtplib.SMTPSenderRefused):
        return (
            f"The sender {error.sender} was refused ({answer}). Set EMAIL_FROM to an address of yours there."
        )
    if isinstance(error, smtplib.SMTPConnectError):
        return f"The server did not greet as a mail server does ({answer}). Check the port in EMAIL_URL."
    return f"The server refused the mail ({answer})."


def _answer(code: int, text: bytes | str) -> str:
    return _one_line(f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}")


def _one_line(text: str) -> str:
    return " ".join(text.split())
