"""The site's health, for somebody who is no programmer: what each part does, and what to do if it fails."""

import shutil
from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from games.live.fanout import broker_is_up
from games.play.outages import site_is_down
from games.play.timers import timers_are_running

# The warning comes long before play stops, which it does at 1 MB.
LOW_DISK = 200 * 2**20


class Finding(NamedTuple):
    part: str
    state: str
    remedy: str = ""  # only if something is wrong


def findings() -> list[Finding]:
    return [_database(), *_disk(), _timers(), *_redis()]


def _database() -> Finding:
    """The desk could not open if the database did not answer, so only writing is in doubt."""
    if site_is_down():
        return Finding(
            _("Database"),
            _("The site cannot save anything at the moment. The clocks will get this time back."),
            _("Check that the disk has room. If it has, stop the site and start it again."),
        )
    return Finding(_("Database"), _("Accounts and matches are being saved."))


def _disk() -> Iterator[Finding]:
    disk = shutil.disk_usage(settings.TABLEE_DATA)
    # Some network file systems give zeros.
    if not disk.total:
        return
    free = {"size": filesizeformat(disk.free)}
    if disk.free < LOW_DISK:
        yield Finding(
            _("Disk"),
            _("The site’s computer has only %(size)s of room left. Play stops when the disk is full.") % free,
            _("Delete or move files that you do not need on that computer."),
        )
    else:
        yield Finding(_("Disk"), _("The site’s computer has %(size)s of room left, which is enough.") % free)


def _timers() -> Finding:
    if timers_are_running():
        return Finding(_("Timers"), _("Clocks run, and bots move on time."))
    return Finding(
        _("Timers"),
        _("The timers have stopped, so clocks and bots are slow and no mail goes out."),
        _("If this lasts more than a minute, stop the site and start it again. No match is lost."),
    )


def _redis() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        return
    if broker_is_up():
        yield Finding("Redis", _("This program, which passes news between the parts of the site, answers."))
    else:
        yield Finding(
            "Redis",
            _(
                "This program, which passes news between the parts of the site, does not answer. "
                "Play goes on, but clocks and bots are slow and no mail goes out."
            ),
            _("Ask whoever installed the site to start Redis again. The site then recovers by itself."),
        )
