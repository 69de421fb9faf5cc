"""A class of 28, two of them called Léa, as a school's spreadsheet has it."""

_GIVEN = (
    "Léa Léa Tom Zoé Ali Inès Hugo Maya Noé Jade Liam Emma Yanis Lina "
    "Sacha Nour Éden Rose Malo Anna Théo Mila Adam Lou Nino Iris Sami Éva"
)
REGISTER = "N°\tNom\tPrénom\tNé(e) le\n\n" + "".join(
    f"{number}\t{'MARTIN' if number % 2 else 'DUBOIS'}\t{given}\t{number:02}/03/2018\n"
    for number, given in enumerate(_GIVEN.split(), 1)
)


def come_in(http, code):
    http.cookies.clear()
    http.get("/card/")
    form = {"code": code, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
    assert http.post("/card/", data=form, follow_redirects=True).url.path == "/class/"
