import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.names import MAX_LENGTH, skeleton
from games.classes.register import read_register

SHORT = ["Léa M.", "Tom", "Léa D."]
WHOLE = ["Léa Martin", "Tom Okafor", "Léa Dubois"]


def names_in(pasted, taken=()):
    return [entry.name for entry in read_register(pasted, taken) if entry.name]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Léa\n\n  tom \r\nLEA\n", ["Léa", "Tom", "Lea 2"]),
        ("Léa, Tom, Zoé", ["Léa", "Tom", "Zoé"]),
        ("\ufeffName\nLe\u0301a\u00a0\nT\u200bom", ["Léa", "Tom"]),
        ("Léa Martin\nTom Okafor\nLéa Dubois", WHOLE),
        ("1. MARTIN Léa\n2) OKAFOR Tom 12/03/2019\n- Léa DUBOIS (absente)", SHORT),
        ("Nom\tPrénom\tNé(e) le\nMartin\tLéa\t12/03/2019\n\t\t\nOkafor\tTom\t\nDubois\tLéa\t1/1/19", SHORT),
        ("CE2, école du Parc\nN°;NOM;Prénom(s)\n1;MARTIN;LÉA\n2;OKAFOR;TOM\n3;DUBOIS;LÉA\n;;", SHORT),
        ("Email,First Name,Last Name\nl@x.org,Léa,Martin\nt@x.org,Tom,Okafor\nd@x.org,Léa,Dubois", SHORT),
        ("Name\tSurname\nLéa\tMartin\nTom\tOkafor\nLéa\tDubois", SHORT),
        ('Student,Year\n"Martin, Léa",3\n"Okafor, Tom",3\n"Dubois, Léa",3', SHORT),
        ("1\tMARTIN\tLéa\tF\tCE2\n2\tOKAFOR\tTom\tM\tCE2\n3\tDUBOIS\tLéa\tF\tCE2", SHORT),
        ("Léa\tMartin\t7\nTom\tOkafor\t8\nLéa\tDubois\t7", WHOLE),
        ("Léa\tgirl\nTom\tboy\nZoé\tgirl\nAli\tboy", ["Léa", "Tom", "Zoé", "Ali"]),
        ("MARTIN Léa\nMARCHAND Léa\nMARTIN Léa", ["Léa Mart.", "Léa Marc.", "Léa Mart. 2"]),
        ('Jean-Luc\nN’Golo\n"Zoé\n李明\nLéa 2', ["Jean-Luc", "N’Golo", "Zoé", "李明", "Léa 2"]),
        ('Name\tNote\nLéa\t"Glasses\nFront row"\nTom\t', ["Léa", "Tom"]),
        ("Nom,Prénom,Classe", []),
        ("Léa\nLéa", ["Léa", "Léa 2"]),
    ],
)
def test_names_are_found_as_people_paste_them(pasted, names):
    assert names_in(pasted) == names


def test_a_line_that_is_nobodys_is_kept_for_the_teacher_to_check():
    entries = read_register("Name\tAge\nLéa\t7\nTotal: 1\t")
    assert [(entry.line, entry.name) for entry in entries] == [
        ("Name · Age", ""),
        ("Léa · 7", "Léa"),
        ("Total: 1", ""),
    ]


def test_a_newcomer_is_told_apart_from_those_already_in_the_class():
    assert names_in("PETIT Léa\nTom", taken=["Léa", "Tom"]) == ["Léa P.", "Tom 2"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*'\t\n\r;,|" .1\0é', "Léa", "MARTIN", "Nom", "Prénom", "x" * 40])))
def test_whatever_is_pasted_gives_short_and_distinct_names(pieces):
    names = names_in("".join(pieces))
    assert len({skeleton(name) for name in names}) == len(names)
    assert all(len(name) <= MAX_LENGTH for name in names)
