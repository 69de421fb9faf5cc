import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.lookalikes import skeleton
from accounts.names import MAX_LENGTH
from games.groups.roll.register import read_register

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


def table(text, mark="\t"):
    return text.replace(" / ", "\n").replace("|", mark)


@pytest.mark.parametrize("mark", "\t;")
@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("First name|Last name|Role / Léa|Martin|Student / Tom|Okafor|Student / Léa|Dubois|Pupil", SHORT),
        ("Nom|Prénom|Statut / MARTIN|Léa|Élève / OKAFOR|Tom|Élève / DUBOIS|Léa|Élève", SHORT),
        ("Statut|Élève / Élève|MARTIN Léa / Élève|OKAFOR Tom / Élève|DUBOIS Léa", SHORT),
        ("Léa|Martin|Student / Tom|Okafor|Student / Léa|Dubois|Student", WHOLE),
        ("Élève|1|MARTIN|Léa / Élève|2|OKAFOR|Tom / Élève|3|DUBOIS|Léa", SHORT),
        ("Léa|Martin / Amy|Child / Tom|Last", ["Léa Martin", "Amy Child", "Tom Last"]),
        ("Amy|Child|7 / Tom|Okafor|8", ["Amy Child", "Tom Okafor"]),
        ("Martin, Léa / Child, Amy / Okafor, Tom", ["Martin Léa", "Child Amy", "Okafor Tom"]),
        ("Forename|Surname / Léa|Martin / Amy|Child / Tom|Last", ["Léa", "Amy", "Tom"]),
        ("First|Last / Amy|Child / Tom|Last", ["Amy", "Tom"]),
        ("Enfant|Maman / Léa|Anne / Tom|Jo", ["Léa", "Tom"]),
        ("Child|Sex / Léa|Girl / Tom|Boy", ["Léa", "Tom"]),
        ("Child|Amy / Okafor|Tom", ["Child Amy", "Okafor Tom"]),
        ("Pupil|Parent / Léa|Anne / Tom|Chidi", ["Léa", "Tom"]),
        ("Pupil|Collected by / Léa Martin|Anne / Tom Okafor|Chidi / Léa Dubois|Paul", WHOLE),
        ("Élève|12/09|13/09 / MARTIN Léa|x| / OKAFOR Tom||x / DUBOIS Léa|x|x", SHORT),
    ],
)
def test_a_role_or_a_surname_is_not_taken_for_a_heading(rows, names, mark):
    assert names_in(table(rows, mark)) == names


@pytest.mark.parametrize(
    "rows",
    [
        "Students| / First name|Last name / Léa|Martin / Tom|Okafor / Léa|Dubois / Total|3",
        "Élève||Responsable| / Nom|Prénom|Nom|Prénom / Martin|Léa|Roy|Anne / Okafor|Tom|| / Dubois|Léa||",
        "Nom|Prénom / Martin|Léa / Okafor|Tom / Nom|Prénom / Dubois|Léa / 3 élèves|",
        "Nom élève|Nom d’usage élève|Prénom élève / MARTIN||Léa / OKAFOR||Tom / DUBOIS||Léa",
        "Nom|Nom d'usage|Prénom 1|Prénom 2 / MARTIN||Léa|Zoé / OKAFOR||Tom| / DUBOIS||Léa|",
        "Prénom du parent|Nom de l'enfant|Prénom enfant / Jo|Martin|Léa / Bo|Okafor|Tom / Al|Dubois|Léa",
        "Prénom Nom|Classe / Léa MARTIN|CE2 / Tom OKAFOR|CE2 / Léa DUBOIS|CE2",
        "Nom Prénom Né(e) le / MARTIN Léa 12/03/2019 / OKAFOR Tom 01/02/2019 / DUBOIS Léa 03/04/2019",
        "Liste des élèves / MARTIN Léa / OKAFOR Tom / DUBOIS Léa / Effectif 3",
        "UPN|Legal Surname|Legal Forename|Reg / A1|Martin|Léa|3B / A2|Okafor|Tom|3B / A3|Dubois|Léa|3B",
        "Student ID|Student Last Name|Student First Name / 1|Martin|Léa / 2|Okafor|Tom / 3|Dubois|Léa",
        "role|givenName|familyName / student|Léa|Martin / student|Tom|Okafor / student|Léa|Dubois",
        "Tutor|Last name, first name / Ms Roy|Martin, Léa / Mr Li|Okafor, Tom / Ms Fox|Dubois, Léa",
        "Child’s name|Age / Martin, Léa|7 / Okafor, Tom|8 / Dubois, Léa|7",
    ],
)
def test_a_schools_export_gives_its_pupils(rows):
    assert names_in(table(rows)) == SHORT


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
