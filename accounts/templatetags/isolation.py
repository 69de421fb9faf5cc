"""The settings make this filter a built-in one, since most pages name somebody."""

from django import template

from accounts.isolation import isolated

register = template.Library()
register.filter("isolated", isolated)
