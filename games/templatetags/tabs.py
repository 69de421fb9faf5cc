"""The tab's icon, which shows how many matches wait."""

from django import template
from django.templatetags.static import static

MOST = 10  # drawn as "9+"

register = template.Library()


@register.filter
def icon(waiting: int) -> str:
    return static(f"site/waiting/{min(waiting, MOST)}.svg" if waiting else "site/icon.svg")


@register.simple_tag
def tab_icons() -> str:
    return " ".join(icon(waiting) for waiting in range(MOST + 1))
