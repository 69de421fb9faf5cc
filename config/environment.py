"""What the operator provides: the data folder, and the settings of `docs/running/settings.md`.

A mistake here stops the command with one line that says what to do.
"""

import math
import os
import re
import secrets
import sys
import tempfile
import warnings
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from platformdirs import user_data_path

from accounts.mail.senders import is_sender, usual_sender
from config.database.sqlite import WAIT_SECONDS, QueueingConnection

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
BROWSERS_PUSH_SERVICES = (
    # Chrome has two.
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)


def open_data_folder() -> Path:
    """Makes the folder if need be, and reads its `settings.env` under the environment."""
    folder = Path(text("TABLEE_DATA") or user_data_path("tablee", appauthor=False)).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        sys.exit(
            f"Cannot write to {folder} ({error.strerror}). Set TABLEE_DATA to a folder that you can write to."
        )
    if (file := folder / "settings.env").exists():
        _read_settings(file)
    elif (misnamed := folder / "settings.env.txt").exists():
        sys.exit(f"Rename {misnamed} to settings.env, without the .txt that Windows may hide.")
    return folder


def _read_settings(file: Path) -> None:
    """django-environ's own reader would skip `NAME = value`, and whatever Notepad saves."""
    try:
        raw = file.read_bytes()
    except OSError as error:
        sys.exit(f"Cannot read {file} ({error.strerror}).")
    encoding = "utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    found: dict[str, str] = {}
    for number, line in enumerate(raw.decode(encoding, errors="replace").splitlines(), start=1):
        if not line.strip() or line.strip().startswith("#"):
            continue
        try:
            name, value = _setting_in(line)
            if found.setdefault(name, value) != value:
                raise ValueError(f"sets {name} again. Keep one of the two lines.")
            os.environ.setdefault(name, value)
        except UnicodeEncodeError:
            sys.exit(f"Line {number} of {file} has letters that this locale lacks. Set PYTHONUTF8=1.")
        except ValueError as error:
            sys.exit(f"Line {number} of {file} {error}")


def _setting_in(line: str) -> tuple[str, str]:
    name, equals, rest = line.strip().removeprefix("export ").partition("=")
    if quoted := re.fullmatch(r"""\s*(["'])(.*?)\1\s*(#.*)?""", rest):
        value = quoted[2]
    else:
        value = re.split(r"\s#", rest)[0].strip()
    if "\0" in line or "\ufffd" in value:
        raise ValueError("is not UTF-8. Save the file as UTF-8.")
    if not (equals and name.strip().isidentifier()):
        raise ValueError("is not understood. Write it as NAME=value.")
    # Quotes round a part of the value belong to it, as in "Club, Paris" <games@example.org>.
    if not quoted and re.match(r"""[“‘«]|(["'])(?!.*\1)""", value):
        raise ValueError("has curly or unclosed quotes. Use two straight ones, or none.")
    return name.strip().upper(), value


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: float) -> float:
    try:
        value = float(text(name).replace(",", ".") or default)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        sys.exit(f"{name} is “{text(name)}”. Set it to a number, 0 or more.")
    return value


def switch(name: str) -> bool:
    return choice(name, "on", "off") == "on"


def choice(name: str, *values: str) -> str:
    """The first value is the default."""
    if (value := text(name).lower() or values[0]) not in values:
        sys.exit(f"{name} is “{text(name)}”. Set it to {', '.join(values[:-1])} or {values[-1]}.")
    return value


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        understood = parts.scheme in schemes and parts.port != 0
    except ValueError:
        understood = False
    if value and not understood:
        sys.exit(f"{name} is not understood. Write it like {example}")
    return value


def site_url() -> str:
    value = url("SITE_URL", ("http", "https"), "https://games.example.org").rstrip("/").lower()
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        sys.exit("SITE_URL must be a host with no path. Write it like https://games.example.org")
    return value


def proxies() -> list[str]:
    """Gives the addresses whose X-Forwarded-For is believed."""
    listed = text("TABLEE_PROXIES").lower().replace(",", " ").split()
    # A proxy needs SITE_URL, so without one a header can only be forged.
    is_local = urlsplit(site_url()).hostname in (None, "localhost", "127.0.0.1", "::1")
    if listed == ["none"] or (is_local and not listed):
        return []
    try:
        networks = [ip_network(proxy, strict=False) for proxy in ("127.0.0.1", "::1", *listed)]
    except ValueError:
        sys.exit("TABLEE_PROXIES is not understood. Write it like 192.168.1.2, 10.0.0.0/24 or as none.")
    # With `--host ::`, an IPv4 address arrives inside an IPv6 one.
    mapped = [f"::ffff:{net.network_address}/{96 + net.prefixlen}" for net in networks if net.version == 4]
    return [*map(str, networks), *mapped]


def push_services() -> list[str]:
    """Gives origins in lower case, with no port where it is the usual one."""
    listed = text("TABLEE_PUSH_SERVICES").lower().replace(",", " ").split() or BROWSERS_PUSH_SERVICES
    if listed == ["none"]:
        return []
    origins = [(one if "://" in one else f"https://{one}").rstrip("/") for one in listed]
    if not all(
        re.fullmatch(r"https?://((\*\.)?[a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", one) for one in origins
    ):
        example = "https://push.example.org, https://*.example.net"
        sys.exit(f"TABLEE_PUSH_SERVICES is not understood. Write it like {example} or as none.")
    return [one.removesuffix(":443" if one.startswith("https") else ":80") for one in origins]


def secret_key(folder: Path) -> str:
    file = folder / "secret_key"
    if not text("SECRET_KEY") and not file.exists():
        keep_secret_key(folder, secrets.token_urlsafe(50))
    return text("SECRET_KEY") or kept_secret_key(folder)


def kept_secret_key(folder: Path) -> str:
    return (folder / "secret_key").read_text().strip()


def keep_secret_key(folder: Path, key: str) -> None:
    # The key is written aside first, so that a crash cannot leave an empty key behind.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(folder / "secret_key")


def database(folder: Path) -> dict[str, Any]:
    schemes = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
    address = url("DATABASE_URL", schemes, "postgres://user:password@localhost/tablee")
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "tablee.sqlite3"}
    config: dict[str, Any] = environ.Env.db_url_config(address) if address else sqlite
    if config["ENGINE"] == sqlite["ENGINE"]:
        # SQLite has no row locks: a transaction takes the one write lock as it begins.
        options = {
            "transaction_mode": "IMMEDIATE",
            "factory": QueueingConnection,
            "timeout": WAIT_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    elif find_spec("psycopg"):
        # A connection prepares a statement that it has run twice, and only binding on the server allows that.
        options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2}
        config["ENGINE"] = "config.database.watched"
    else:
        sys.exit("PostgreSQL needs its driver. Install it with: pip install 'psycopg[binary]'")
    options |= config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def mail() -> dict[str, Any]:
    example = "smtp+tls://user:password@smtp.example.org:587 (in the password, write / as %2F and # as %23)"
    address = url("EMAIL_URL", tuple(environ.Env.EMAIL_SCHEMES), example)
    if not address:
        return {"EMAIL_BACKEND": "config.mail.desk.DeskBackend"}
    with warnings.catch_warnings(action="ignore"):
        config = dict(environ.Env.email_url_config(address))
    if address.lower().startswith("smtp"):
        # An @ after the host means that a / or a # in the password has cut the URL short.
        if not config["EMAIL_HOST"] or address.count("@") != urlsplit(address).netloc.count("@"):
            sys.exit(f"EMAIL_URL is not understood. Write it like {example}")
        usual_port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
        config["EMAIL_PORT"] = config["EMAIL_PORT"] or usual_port
        config["EMAIL_BACKEND"] = "accounts.mail.smtp.SmtpBackend"
    return config


def mail_sender(smtp_user: str | None, site: str) -> str:
    if (sender := text("EMAIL_FROM")) and not is_sender(sender):
        sys.exit(
            "EMAIL_FROM is not understood. Write it like games@example.org or Tablée <games@example.org>"
        )
    return sender or usual_sender(smtp_user, site)
