from django import template

from games.tournaments.showing.numbers import written

register = template.Library()
register.filter("points", written)
