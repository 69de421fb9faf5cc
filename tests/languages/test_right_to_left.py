"""A right-to-left name reorders nothing around it."""

import re

import pytest

from accounts.isolation import isolated
from accounts.models import User
from games.models import Seat
from tests.matches import Table
from tests.tour import Tour

HEBREW = re.compile("[א-ת]")
ISOLATED = re.compile("\u2068.*?\u2069|<bdi.*?</bdi>", re.S)
# A block, a cell or a link of its own keeps a name apart from what is around it.
SENTENCE = re.compile(r'(?:title|aria-label)="([^"]*)"|>([^<>]+)(?=<)')


def bare_names_in_sentences(html):
    texts = ("".join(found).strip() for found in SENTENCE.findall(ISOLATED.sub("", html)))
    return {text for text in texts if HEBREW.search(text) and not re.fullmatch(r"[א-ת]+( \(guest\))?", text)}


@pytest.mark.parametrize("name", ["", "ana", "Zoé", "Ольга", "さくら"])
def test_other_names_stay_as_they_are(name):
    assert isolated(name) == name


@pytest.mark.parametrize("name", ["שרה", "علي", "7דן"])
def test_a_name_is_isolated_once(name):
    assert isolated(name) == isolated(isolated(name)) == f"\u2068{name}\u2069"


def rename_everybody():
    for user in User.objects.all():
        name = "שם" + "".join(chr(ord("א") + int(digit)) for digit in str(user.pk))
        User.objects.filter(pk=user.pk).update(**{"guest_name" if user.is_guest else "username": name})
    Seat.objects.exclude(companion_name="").update(companion_name="דן")


def test_every_page_isolates_the_names_in_its_sentences(db, time):
    tour = Tour()
    rename_everybody()
    answers = (tour.visit(stop, "en") for stop in tour.stops)
    pages = [one.text for one in answers if not one.streaming and "html" in one.get("Content-Type", "")]
    assert sum("\u2068" in page for page in pages) > 50
    assert not {text for page in pages for text in bare_names_in_sentences(page)}


def test_mail_isolates_names_and_data_does_not(player, rival, time, mailoutbox):
    table = Table("kakuzu", player, rival, pace="correspondence")
    rename_everybody()
    table.play_turn(player)
    time.passes(minutes=5)
    table.resign(rival)
    time.passes(minutes=5)
    assert len(mailoutbox) >= 3
    for mail in mailoutbox:
        assert "\u2068" in mail.body
        assert not HEBREW.search(ISOLATED.sub("", mail.subject + mail.body + mail.alternatives[0].content))
    assert "\u2068" not in "".join(seat.name for seat in table.seen().seats)
