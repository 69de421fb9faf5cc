"""The backups that an embedded site makes of itself, in its data folder."""

import logging
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Thread

from django.conf import settings

from config.backups.file import Reader, WrongBackup
from config.backups.saving import back_up

NIGHTLY_KEPT, BEFORE_UPGRADE_KEPT = 7, 3
NIGHT_ENDS = timedelta(hours=3)
LOOK_EVERY_SECONDS = 600

logger = logging.getLogger(__name__)


def before_migrating() -> Path:
    """Makes one backup for each upgrade, since a second try may find the database half changed."""
    note = _upgrade_note()
    if note.exists() and (first := _folder() / note.read_text()).is_file():
        return first
    path = _folder() / f"before-upgrade-{_now():%Y-%m-%d-%H%M%S}.backup"
    back_up(path)
    note.write_text(path.name)
    return path


def upgrade_is_under_way() -> bool:
    return _upgrade_note().exists()


def after_migrating() -> None:
    _upgrade_note().unlink()
    _keep_latest("before-upgrade", BEFORE_UPGRADE_KEPT)


def _upgrade_note() -> Path:
    """This file names the backup of an upgrade that has not yet succeeded."""
    return Path(settings.TABLEE_DATA, "backups", "upgrade-under-way")


def newest() -> Path | None:
    return max(Path(settings.TABLEE_DATA, "backups").glob("*.backup"), key=_age_order, default=None)


def _age_order(path: Path) -> tuple[datetime, str]:
    """The heading is asked, since copying a folder redates its files. One that has none counts as oldest."""
    try:
        with path.open("rb") as file:
            return Reader(file).heading.made_at.astimezone(UTC), path.name
    except (OSError, WrongBackup):
        return datetime.min.replace(tzinfo=UTC), path.name


def start_nightly() -> None:
    Thread(target=_keep_backing_up, name="nightly backup", daemon=True).start()


def _keep_backing_up() -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            back_up_if_due()
        except OSError as error:
            logger.error("The nightly backup failed: %s", error)


def back_up_if_due() -> None:
    """A backup is due at three in the morning, or as soon after that as a laptop is open."""
    path = _folder() / f"nightly-{_now() - NIGHT_ENDS:%Y-%m-%d}.backup"
    if path.exists():
        return
    for draft in _folder().glob(".*.part"):
        draft.unlink()
    # The backup runs in a process of its own, since a busy thread would slow every move.
    command = [sys.executable, "-m", "config", "backup", str(path), "--verbosity", "0"]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        logger.error("The nightly backup failed: %s", done.stderr.strip())
    else:
        _keep_latest("nightly", NIGHTLY_KEPT)


def _folder() -> Path:
    folder: Path = settings.TABLEE_DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _now() -> datetime:
    return datetime.now(settings.TABLEE_MACHINE_ZONE)


def _keep_latest(kind: str, count: int) -> None:
    for path in sorted(_folder().glob(f"{kind}-*.backup"))[:-count]:
        path.unlink()
