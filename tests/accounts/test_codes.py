import re

import pytest
import segno

from accounts.sharing.codes import ALPHABET, code_for, grouped, new_code, normalised
from accounts.sharing.qr import qr_for_terminal, qr_svg

LINK = "http://192.168.1.20:8000/"


@pytest.mark.parametrize(
    "typed",
    ["10K2-58AV", " 10k2 58av\n", "lOkz–SBàu", "I Q K 2 . 5 8 A V", "１０Ｋ２\u200b58AV", "1ок2-58аv"],
)
def test_a_code_is_understood_however_it_is_typed(typed):
    assert normalised(typed) == "10K258AV"


def test_every_code_is_read_back_as_it_is_shown():
    assert normalised(grouped(ALPHABET).lower()) == ALPHABET
    assert grouped("10K258AV") == "10K2-58AV"


def test_codes_use_the_whole_alphabet_in_every_place():
    for codes in ([new_code(8) for _ in range(2000)], [code_for(str(secret), 8) for secret in range(2000)]):
        assert [set(place) for place in zip(*codes, strict=True)] == [set(ALPHABET)] * 8


def test_even_a_short_text_gets_a_full_qr_code_on_white_with_its_margin():
    svg = qr_svg("1")
    assert 'viewBox="0 0 29 29"' in svg
    assert 'fill="#fff"' in svg
    assert "style" not in svg


def test_the_terminal_gets_the_same_code_whatever_it_can_encode():
    modules = [[bool(dark) for dark in row] for row in segno.make_qr(LINK).matrix_iter()]

    lines = re.sub(r"\x1b\[[\d;]+m", "", qr_for_terminal(LINK, "utf-8")).split("\n")
    assert [[sign in dark for sign in line] for line in lines for dark in ("▀█", "▄█")][:-1] == modules

    lines = qr_for_terminal(LINK, "cp1252").encode("ascii").split(b"\n")
    assert [[colour == b"40" for colour in re.findall(rb"(\d+)m  ", line)] for line in lines] == modules

    lines = qr_for_terminal(LINK, "cp437", colours=False).split("\n")
    assert [[sign not in light for sign in line] for line in lines for light in ("▀█", "▄█")][:-1] == modules
