"""Every string that is marked for translation has sound French."""

import gettext
import re
import shutil

import polib
import pytest
from django.utils import translation

from config.web.catalogues import compiled
from games.display.durations import duration
from tests.harness.waiting import missing
from tests.languages.catalogue import FILE, PLACE, entries_of, forms, marked, updated

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.|</?\w+>|\{\w*\}")
ADVICE = "Run bin/translate: see docs/developers/translating.md"


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(FILE)


def test_every_marked_string_has_its_french_and_the_catalogue_holds_nothing_else(catalogue):
    if not shutil.which("xgettext"):
        missing("gettext")
    fresh = updated(catalogue, marked())
    assert [entry.msgid for entry in fresh.untranslated_entries()] == [], ADVICE
    assert FILE.read_text("utf-8").splitlines() == str(fresh).splitlines(), ADVICE


def test_the_french_has_the_placeholders_and_the_markup_of_the_english(catalogue):
    def parts(text):
        return set(PLACEHOLDER.findall(text))

    for entry in catalogue:
        *singular, last = forms(entry)
        assert parts(last) == parts(entry.msgid_plural or entry.msgid), entry.msgid
        for form in singular:
            assert parts(entry.msgid) <= parts(form) <= parts(last), entry.msgid


@pytest.mark.parametrize(
    "fault",
    [
        r"\b(de|que|le|la) %\((name|names|host|owner|other|taker|reporter)\)s",  # “de Anaïs”
        r"\b([Tt]u|[Tt]oi|[Tt]es|[Tt]a)\b",
        r"\w\(e\)|\w·e",
        r'["“”]',
        r"\w[?!;]|«\S|\S»",
    ],
    ids=["a name that may need an elision", "tu", "doubled gender", "English quotes", "a missing space"],
)
def test_the_french_keeps_to_its_style(catalogue, fault):
    assert [form for entry in catalogue for form in forms(entry) if re.search(fault, form)] == []


def test_zero_and_one_are_singular_in_french():
    with translation.override("fr"):
        assert [duration(seconds) for seconds in (0, 1, 2)] == ["0 seconde", "1 seconde", "2 secondes"]


def test_an_edited_catalogue_is_compiled_anew(tmp_path):
    source = tmp_path / PLACE
    source.parent.mkdir(parents=True)
    for french in ("Pli", "Levée"):
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
        source.write_text(f'{header}msgid "Trick"\nmsgstr "{french}"\n', "utf-8")
        folder = compiled(tmp_path / "locale", tmp_path / "cache")
        assert gettext.translation("django", folder, ["fr"]).gettext("Trick") == french


def test_a_conflict_in_the_catalogue_keeps_both_sides():
    ours, theirs = 'msgid "Row"\nmsgstr "Rangée"\n', 'msgid "Round"\nmsgstr "Manche"\n'
    text = f'msgid ""\nmsgstr ""\n\n<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> other\n'
    assert [entry.msgstr for entry in entries_of(text)] == ["Rangée", "Manche"]
