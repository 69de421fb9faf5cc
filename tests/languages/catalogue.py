"""Keeps the French catalogue in step with the source. `bin/translate` runs it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).resolve().parents[2]
PLACE = Path("locale/fr/LC_MESSAGES/django.po")
FILE = ROOT / PLACE
SOURCES = ("accounts", "config", "games", "templates")
CONFLICT = re.compile(r"(?ms)^<{7}.*?\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\n(?P<theirs>.*?)^>{7}.*?\n")
# No dates and no names, which would conflict in every merge.
HEADER = {
    "Language": "fr",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}


def marked():
    """Every string that the source marks. It is read from a copy, which `makemessages` litters."""
    with TemporaryDirectory() as copy:
        for folder in SOURCES:
            shutil.copytree(ROOT / folder, Path(copy, folder), ignore=shutil.ignore_patterns("__pycache__"))
        Path(copy, "locale").mkdir()
        command = [sys.executable, "-m", "django", "makemessages", "--locale", "fr", "--verbosity", "0"]
        subprocess.run(command, cwd=copy, env=os.environ | {"DJANGO_SETTINGS_MODULE": ""}, check=True)
        return polib.pofile(Path(copy, PLACE))


def entries_of(text):
    """Those of both sides, where a merge has left a conflict."""
    sides = dict.fromkeys(CONFLICT.sub(side, text) for side in (r"\g<ours>", r"\g<theirs>"))
    return [entry for side in sides for entry in polib.pofile(side)]


def key(entry):
    return entry.msgid, entry.msgctxt or "", entry.msgid_plural


def forms(entry):
    return [entry.msgstr_plural.get(form, "") for form in (0, 1)] if entry.msgid_plural else [entry.msgstr]


def typeset(french):
    """Curly apostrophes, and no-break spaces where French has a space beside punctuation."""
    return re.sub(r" (?=[?!;:»])|(?<=«) ", "\N{NO-BREAK SPACE}", french.replace("'", "’"))


def updated(catalogue, strings):
    """Sorted, unwrapped and without the places of use, so that it changes only where a string does."""
    known = {key(entry): entry for entry in catalogue if entry.translated()}
    fresh = polib.POFile(wrapwidth=0)
    fresh.metadata = HEADER
    for string in sorted(strings, key=key):
        french = [typeset(form) for form in forms(known.get(key(string), string))]
        words = {"msgstr_plural": dict(enumerate(french))} if string.msgid_plural else {"msgstr": french[0]}
        source = {name: getattr(string, name) for name in ("msgctxt", "msgid", "msgid_plural", "comment")}
        fresh.append(polib.POEntry(**source, **words))
    return fresh


def main():
    if not shutil.which("xgettext"):
        sys.exit("This needs GNU gettext. On Debian: apt install gettext")
    old, strings = entries_of(FILE.read_text("utf-8")), marked()
    fresh = updated(old, strings)
    fresh.save(FILE, newline="\n")
    wanted = {key(string): string for string in strings}
    for entry in old:
        if key(entry) not in wanted and entry.translated():
            print(f"Dropped: {entry.msgid}\n         {' / '.join(forms(entry))}")
    for entry in (lacking := fresh.untranslated_entries()):
        print(f"{':'.join(wanted[key(entry)].occurrences[0])}: {entry.msgid}")
    if lacking:
        sys.exit(f"Write the French for these {len(lacking)} in {PLACE}, then run this again.")
    print(f"All {len(fresh)} strings have their French.")


if __name__ == "__main__":
    main()
