"""A list gives the right names or a question. In these lists " / " is a new line, and "|" a separator."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.groups.roll.names import plain, short_names
from tests.groups.roll.pasting import CLASSES, proposed, send_back

SHORT = ["Léa M.", "Tom", "Léa D."]
WHOLE = ["Léa Martin", "Tom Okafor", "Léa Dubois"]


@pytest.fixture
def paste(desk):
    def paste(text, mark="\t"):
        return desk.post(CLASSES, {"name": "CE2", "pasted": text.replace(" / ", "\r\n").replace("|", mark)})

    return paste


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Léa\n\n  tom \r\nLEA\n", ["Léa", "Tom", "Lea 2"]),
        ("Léa, Tom, Zoé", ["Léa", "Tom", "Zoé"]),
        ("Léa, / Tom, / Zoé", ["Léa", "Tom", "Zoé"]),
        ("Elia / Ella / Marnie / Mamie", ["Elia", "Ella", "Marnie", "Mamie"]),
        ("Léa M. / Tom / Mary Jane / Léa D.", ["Léa M.", "Tom", "Mary Jane", "Léa D."]),
        ("\ufeffName\nLe\u0301a\u00a0\nT\u200bom", ["Léa", "Tom"]),
        ("Léa Martin / Tom Okafor / Léa Dubois", WHOLE),
        ("LÉA MARTIN / TOM OKAFOR / LÉA DUBOIS", WHOLE),
        ("Léa de Vries / Tom van der Berg", ["Léa de Vries", "Tom van der Berg"]),
        ("1. MARTIN Léa / 2) OKAFOR Tom / 3 - Léa DUBOIS", SHORT),
        ("MARTIN Léa 12/03/2019 / OKAFOR Tom 01/02/2019 / DUBOIS Léa 03/04/2019", SHORT),
        ("de LA TOUR Léa / McDONALD Amy / d’ARC Marie Ange", ["Léa", "Amy", "Marie Ange"]),
        ("MARTIN Léa / MARCHAND Léa / MARTIN Léa", ["Léa Mart.", "Léa Marc.", "Léa Mart. 2"]),
        ('Jean-Luc / N’Golo / "Zoé / 李明 / प्रिया', ["Jean-Luc", "N’Golo", "Zoé", "李明", "प्रिया"]),
        ("MARTIN Jean Paul M / PETIT Léa F", ["Jean Paul", "Léa"]),
        ("First name Last name / Léa Martin / Tom Okafor / Léa Dubois", WHOLE),
        ("Name / Smith, Amy / Okafor, Ben", ["Amy", "Ben"]),
        ('Student,Year / "Martin, Léa",3 / "Okafor, Tom",3 / "Dubois, Léa",3', SHORT),
        ("Child’s name|Age / Martin, Léa|7 / Okafor, Tom|8 / Dubois, Léa|7", SHORT),
        ('Name|Note / Léa|"Glasses\nFront row" / Tom|', ["Léa", "Tom"]),
    ],
)
def test_a_regular_list_is_proposed_at_once(paste, text, names):
    assert proposed(paste(text)) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("MARTIN||Léa|03/09/2018|F / PETIT||Hugo|01/02/2018|M", ["Léa", "Hugo"]),
        ("Élèves|Sexe / DUPONT - MARTIN Léa|Féminin", ["Léa"]),
        ("Nom|Prénom|Né(e) le / Martin|Léa|12/03/2019 / || / Okafor|Tom| / Dubois|Léa", SHORT),
        ("CE2 du Parc / N°|NOM|Prénom(s) / 1|MARTIN|LÉA / 2|OKAFOR|TOM / 3|DUBOIS|LÉA / ||", SHORT),
        ("Email|First Name|Last Name / l@x.org|Léa|Martin / t@x.org|Tom|Okafor / d@x.org|Léa|Dubois", SHORT),
        ("Prénom|Nom / Léa|Martin / Tom|Okafor / Léa|Dubois", SHORT),
        ("Name|Surname / Léa|Martin / Tom|Okafor / Léa|Dubois", SHORT),
        ("Name|First name / Léa Martin|Léa / Tom Okafor|Tom / Léa Dubois|Léa", SHORT),
        ("Name|House / Amy|Oak / Ben|Ash", ["Amy", "Ben"]),
        ("1|MARTIN|Léa|F|CE2 / 2|OKAFOR|Tom|M|CE2 / 3|DUBOIS|Léa|F|CE2", SHORT),
        ("Léa|girl / Tom|boy", ["Léa", "Tom"]),
        ("Nom|Prénom|Statut / MARTIN|Léa|Élève / OKAFOR|Tom|Élève / DUBOIS|Léa|Élève", SHORT),
        ("Statut|Élève / Élève|MARTIN Léa / Élève|OKAFOR Tom / Élève|DUBOIS Léa", SHORT),
        ("Forename|Surname / Léa|Martin / Amy|Child / Tom|Last", ["Léa", "Amy", "Tom"]),
        ("Pupil|Collected by / Léa Martin|Anne / Tom Okafor|Chidi / Léa Dubois|Paul", WHOLE),
        ("Nom élève|Nom d’usage élève|Prénom élève / MARTIN||Léa / OKAFOR||Tom / DUBOIS||Léa", SHORT),
        ("Nom|Prénom 1|Prénom 2 / MARTIN|Léa|Zoé / OKAFOR|Tom| / DUBOIS|Léa|", SHORT),
        ("Prénom du parent|Nom de l'enfant|Prénom enfant / Jo|Martin|Léa / Bo|Okafor|Tom", ["Léa", "Tom"]),
        ("Prénom Nom|Classe / Léa MARTIN|CE2 / Tom OKAFOR|CE2 / Léa DUBOIS|CE2", SHORT),
        ("UPN|Legal Surname|Legal Forename / A1|Martin|Léa / A2|Okafor|Tom / A3|Dubois|Léa", SHORT),
        ("role|givenName|familyName / student|Léa|Martin / student|Tom|Okafor / student|Léa|Dubois", SHORT),
    ],
)
def test_regular_columns_are_proposed_with_any_separator(paste, text, names):
    for mark in ("\t", ";", ",", ", ", " | "):
        assert proposed(paste(text, mark)) == names


@pytest.mark.parametrize(
    ("text", "odd", "names"),
    [
        ("École Jules Ferry / MARTIN Léa / PETIT Hugo", [0], ["Léa", "Hugo"]),
        ("Sainte Marie Madeleine / Léa Martin / Tom Okafor / Léa Dubois", [0], WHOLE),
        ("HÉRISSONS / Léa / Tom", [0], ["Léa", "Tom"]),
        ("Hérissons / 1. Léa / 2. Tom", [0], ["Léa", "Tom"]),
        ("Girls / Amy / Boys / Ben / Mrs Roy", [0, 2, 4], ["Amy", "Ben"]),
        ("Léa / Tom (absent) / Zoé malade / Ali et Bo / InÃ¨s / Bo - Oak", [1, 2, 3, 4, 5], ["Léa"]),
        ("Léa / Tom, Hugo / Zoé", [1], ["Léa", "Zoé"]),
        ("Léa / Tom Hugo Inès Noah Jade", [1], ["Léa"]),
        ("Léa / Name / Tom", [0], ["Tom"]),
        ('Prénom / Léa / "Tom\nZoé"', [2], ["Léa"]),
        ("Nom|Prénom / Martin|Léa / Okafor|Tom / Nom|Prénom / Dubois|Léa / 3 élèves|", [3, 5], SHORT),
        ("Nom|Prénom / MARTIN|Léa / OKAFOR|Tom / Zoé|ROY / PETIT|", [3, 4], ["Léa", "Tom"]),
        ("First name|Role / Léa|Student / Jo|Teacher", [2], ["Léa"]),
        ("Name,Age / Amy,7 / Okafor, Ben,8", [2], ["Amy"]),
    ],
)
def test_odd_rows_are_marked_and_left_unticked(desk, paste, text, odd, names):
    grid = paste(text)
    assert (proposed(grid), grid.context["odd_rows"]) == ([], odd)
    assert proposed(send_back(desk, grid, "pointed")) == names


@pytest.mark.parametrize(
    ("text", "ticks", "names"),
    [
        (
            "Léa, Tom, Hugo, / Inès, Noah, Jade",
            {"columns": [0, 1, 2]},
            ["Léa", "Tom", "Hugo", "Inès", "Noah", "Jade"],
        ),
        ("Martin, Léa / Okafor, Tom / Dubois, Léa", {"columns": 1, "family": 0}, SHORT),
        ("Léa|Martin|7 / Tom|Okafor|8 / Léa|Dubois|7", {"columns": 0, "family": 1}, SHORT),
        ("Léa|Martin|Student / Tom|Okafor|Student", {"columns": 0, "rows": [0, 1]}, ["Léa", "Tom"]),
        ("Amy|Child|7 / Tom|Okafor|8", {"columns": 0, "rows": [0, 1]}, ["Amy", "Tom"]),
        ("Names / Léa, Tom / Zoé, Ali", {"columns": [0, 1], "rows": [1, 2]}, ["Léa", "Tom", "Zoé", "Ali"]),
        ("Nom|PrÃ©nom / Martin|Lou / Okafor|Tom", {"columns": 1}, ["Lou", "Tom"]),
        ("Nom|Prénom|Nom|Prénom / Roy|Anne|Martin|Léa", {"columns": 3}, ["Léa"]),
        ("Prénom|Léa|Tom", {"columns": [1, 2], "rows": 0}, ["Léa", "Tom"]),
    ],
)
def test_the_teacher_says_which_of_several_columns_hold_the_names(desk, paste, text, ticks, names):
    grid = paste(text)
    assert proposed(grid) == []
    assert proposed(send_back(desk, grid, "pointed", **ticks)) == names


def test_a_newcomer_is_told_apart_from_those_already_in_the_class():
    assert short_names([("Léa", "Petit"), ("Tom", "")], taken=["Léa", "Tom"]) == ["Léa P.", "Tom 2"]


@settings(
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(pieces=st.lists(st.sampled_from([*'\t\n\r;," .1é', "Léa", "MARTIN", "Nom", "Prénom", "x" * 40])))
def test_whatever_is_pasted_gives_distinct_names_or_none(paste, pieces):
    page = paste("".join(pieces))
    assert page.status_code == 200
    assert len({plain(name) for name in proposed(page)}) == len(proposed(page))
