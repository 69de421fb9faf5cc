"""The settings make this filter a built-in one, since most pages name somebody."""

from django import template

from accounts.isolation import isolated, plain
from accounts.names import split_mark

register = template.Library()
register.filter("isolated", isolated)


@register.filter
def without_mark(shown: object) -> str:
    """For a label too small for “Léa (guest)”. Her seat carries the mark."""
    name, _mark = split_mark(plain(str(shown)))
    return isolated(name)
