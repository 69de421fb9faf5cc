"""Time zones by name. They come from the tzdata package, so that every process knows the same ones."""

from functools import cache
from importlib.resources import files

from django.utils.translation import gettext_lazy as _

REGIONS = {
    "Africa": _("Africa"),
    "America": _("America"),
    "Antarctica": _("Antarctica"),
    "Arctic": _("Arctic"),
    "Asia": _("Asia"),
    "Atlantic": _("Atlantic"),
    "Australia": _("Australia"),
    "Europe": _("Europe"),
    "Indian": _("Indian Ocean"),
    "Pacific": _("Pacific"),
}


@cache
def known() -> frozenset[str]:
    """Includes old names, since browsers still say Asia/Calcutta."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}


@cache
def by_region() -> dict[str, list[str]]:
    """The current names, at least one for each country."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    names = (line.split("\t")[2] for line in table.splitlines() if not line.startswith("#"))
    regions: dict[str, list[str]] = {}
    for name in sorted(names, key=city):
        regions.setdefault(name.partition("/")[0], []).append(name)
    return dict(sorted(regions.items()))


def city(name: str) -> str:
    return name.rpartition("/")[2].replace("_", " ")
