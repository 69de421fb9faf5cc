"""No text escapes translation by never being marked."""

import ast
import re

import pytest
from allauth.account.models import EmailAddress
from django.template.base import Lexer, TokenType
from django.utils.translation import trans_real

from accounts import zones
from accounts.guests import make_guest
from accounts.models import Token, User
from games.display import display_of
from games.models import Match
from games.moderation import people
from games.moderation.interventions import Intervention
from games.rules.registry import GAMES
from tests.languages import pseudo
from tests.languages.catalogue import ROOT
from tests.matches import Table
from tests.safety.markup import elements
from tests.tour import WORDS, Tour

WORD = re.compile(r"[A-Za-zÀ-ÿ]{2,}")
# Addresses, ids and codes, dates in ISO form.
NOT_WORDS = re.compile(r"\S*(?:://|@|127\.0\.0\.1)\S*|\b\w*\d\w*\b|\b[A-Z]+\b")
# Marking, logging, and errors that are for programmers.
NEED_NO_MARK = re.compile(r"^_$|gettext|^logger\.|(?<!Validation)Error$")
SENTENCE = re.compile(r"[A-Z][a-z]* .*[.?!…]", re.DOTALL)


@pytest.fixture
def blotted(settings, monkeypatch):
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "")]
    settings.TABLEE_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    settings.TABLEE_SENDS_MAIL = True
    monkeypatch.setitem(trans_real._translations, pseudo.CODE, pseudo.Blotted(pseudo.CODE))


def proper_names():
    credits = [f"{display_of(game).designer} {display_of(game).publisher}" for game in GAMES]
    people = [user.plain_name for user in User.objects.all()]
    unchanging = [name for game in GAMES if isinstance(name := display_of(game).name, str)]
    ids = Match.objects.values_list("pk", flat=True)
    places = [zones.city(name) for region in zones.by_region().values() for name in region]
    labels = Token.objects.values_list("label", flat=True)
    phrases = [*credits, *people, *unchanging, *places, *labels]
    return {"Tablée", WORDS, *ids, *WORD.findall(" ".join(phrases))}


def readable(texts, names=frozenset({"Tablée"})):
    return {" ".join(text.split()) for text in texts if set(WORD.findall(NOT_WORDS.sub("", text))) - names}


def decimals(html):
    values = (value or "" for _tag, attributes in elements(html) for name, value in attributes.items())
    return [number for value in values if "ж" not in value for number in re.findall(r"\d+[.,]\d+", value)]


def test_every_page_is_all_translated_and_keeps_its_decimal_points(db, time, blotted):
    tour, found = Tour(), {}
    names = proper_names()
    for stop in tour.stops:
        # English first, so that whatever is memoised without its language shows.
        english = tour.visit(stop, "en")
        if "html" in english["Content-Type"] and english.content:
            french = tour.visit(stop, pseudo.CODE).text
            found |= dict.fromkeys(readable(pseudo.Prose(french).texts, names), stop)
            commas = {number for number in decimals(french) if "," in number} - set(decimals(english.text))
            found |= dict.fromkeys(commas, stop)
    assert not found, "\n".join(f"{text!r} at {stop}" for text, stop in found.items())


def test_every_mail_is_all_translated(player, rival, time, blotted, mailoutbox, client):
    guest = make_guest("Mamie")
    EmailAddress.objects.create(user=guest, email="mamie@example.org", verified=True, primary=True)
    User.objects.update(language=pseudo.CODE, chosen_language=pseudo.CODE)
    for game in GAMES:
        table = Table(game, player, rival, guest, pace="correspondence")
        table.play_turn(player)
        time.passes(days=3)
        table.agree("pause", rival)
        time.passes(minutes=5)
        table.resign(player)
        table.resign(guest)
    people.warn(Intervention(User.objects.create_superuser("olga"), WORDS), player.pk)
    time.passes(minutes=5)
    about_matches = len(mailoutbox)
    for address in (player.email, "mamie@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    client.force_login(player)
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert len(mailoutbox) == about_matches + 3 > 3 * len(GAMES)

    texts = [line for mail in mailoutbox for line in (mail.subject, *mail.body.splitlines())]
    for mail in mailoutbox[:about_matches]:
        texts += pseudo.Prose(mail.alternatives[0].content).texts
    assert readable(texts, proper_names()) == set()


def outside_tags(template):
    """The template's own text, in all its branches."""
    skipping = False
    for token in Lexer(template).tokenize():
        if token.token_type is TokenType.BLOCK:
            tag = token.contents.split()[0]
            skipping = tag in ("blocktranslate", "comment") or (skipping and tag == "plural")
        yield token.contents if token.token_type is TokenType.TEXT and not skipping else " "


def test_no_template_has_words_of_its_own():
    found = {}
    for file in (ROOT / "templates").rglob("*.*"):
        template = re.sub(r"{% block body_class %}[^{]*", "", file.read_text("utf-8"))
        texts = pseudo.Prose("".join(outside_tags(template))).texts
        found |= dict.fromkeys(readable(texts), file.relative_to(ROOT))
    assert found == {}


def bare_sentences(node):
    """Not docstrings, nor what is marked, logged, or written for programmers."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.keyword("description" | "summary"):
            return
        case ast.Call(function) if NEED_NO_MARK.search(ast.unparse(function)):
            return
        case ast.Constant(str(text)) if SENTENCE.fullmatch(text):
            yield text
        case ast.JoinedStr() if SENTENCE.fullmatch(text := ast.unparse(node)[2:-1]):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from bare_sentences(child)


def test_no_code_has_a_sentence_that_is_not_marked():
    # These speak only to a console.
    consoles = {"management", "migrations", "records", "faults.py"}
    files = [file for app in ("accounts", "games") for file in (ROOT / app).rglob("*.py")]
    found = {
        sentence: file.relative_to(ROOT)
        for file in files
        if not consoles & set(file.relative_to(ROOT).parts)
        for sentence in bare_sentences(ast.parse(file.read_text("utf-8")))
    }
    assert found == {}


def test_no_script_has_a_sentence():
    quoted = re.compile(r"""["`]([A-Z][a-z]+ [^"`\n]*)["`]""")
    for file in (ROOT / "static").rglob("*.js"):
        assert quoted.findall(re.sub(r"// .*", "", file.read_text("utf-8"))) == [], file
