"""`settings.env`, as editors save it and as people type it."""

import os

import pytest

from config import environment

SENDER = "Tablée <games@example.org>"
FILE = f"# Réglages\r\n\r\nEMAIL_FROM={SENDER}\r\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"TABLEE_DATA": str(tmp_path)})

    def read(content, encoding="utf-8", name="settings.env"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        environment.open_data_folder()
        return environment.text("EMAIL_FROM")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_what_notepad_saves_is_read(read, encoding):
    assert read("\ufeff" + FILE, encoding) == SENDER


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_value_in_another_encoding_is_refused(read, encoding):
    with pytest.raises(SystemExit, match="Save the file as UTF-8"):
        read(FILE, encoding)


def test_a_comment_in_another_encoding_does_no_harm(read):
    assert read("# Réglages\nEMAIL_FROM=a@b # é", "cp1252") == "a@b"


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (f" export email_from\u00a0= {SENDER} ", SENDER),
        (f"EMAIL_FROM = '{SENDER}'", SENDER),
        (f'EMAIL_FROM="{SENDER}" # not "noreply"', SENDER),
        (f"EMAIL_FROM={SENDER}\t# ours", SENDER),
        ("EMAIL_FROM= # none yet", ""),
        ("EMAIL_FROM=#a=b#c", "#a=b#c"),
        ('EMAIL_FROM="Club #1 <a@b>"', "Club #1 <a@b>"),
        ("EMAIL_FROM='L'école <a@b>'", "L'école <a@b>"),
        ('EMAIL_FROM="Club, Paris" <a@b> # ours', '"Club, Paris" <a@b>'),
        ("EMAIL_FROM=a@b\nEMAIL_FROM='a@b'", "a@b"),
    ],
)
def test_a_line_is_read_as_it_was_meant(read, line, value):
    assert read(line) == value


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("\nSITE_URL: https://example.org", "Line 2 .* NAME=value"),
        ('DATABASE_URL="postgres://localhost/tablee', "Line 1 .* quotes"),
        ("SECRET_KEY=“abc”", "Line 1 .* quotes"),
        ("SITE_URL=http://old\nSITE_URL=http://new", "Line 2 .* sets SITE_URL again"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(read, lines, sentence):
    with pytest.raises(SystemExit, match=sentence):
        read(lines)


def test_the_extension_that_notepad_adds_is_noticed(read):
    with pytest.raises(SystemExit, match=r"Rename .*settings\.env\.txt"):
        read(FILE, name="settings.env.txt")


def test_a_file_that_cannot_be_read_is_named(read, tmp_path):
    (tmp_path / "settings.env").mkdir()
    with pytest.raises(SystemExit, match="Cannot read"):
        environment.open_data_folder()
