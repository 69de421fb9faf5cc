import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.harness.lesson import REGISTER

# A cheap printer gives 300 dots an inch, and a phone's camera sees fewer.
DOTS_AN_INCH = 150


@pytest.fixture(scope="module")
def account(chromium, embedded_site):
    return embedded_site.players(1, moderator=True)[0]


def paste(teacher, name, text):
    teacher.page.goto("/admin/games/schoolclass/")
    teacher.page.get_by_label("The class’s name").fill(name)
    teacher.page.get_by_label("The pupils’ names").fill(text)
    teacher.press("Check the names")


def test_the_qr_codes_are_read_back_from_the_printed_cards(arrive, account, embedded_site):
    teacher, pupil = arrive(LAPTOP, account), arrive(PHONE)
    teacher.page.emulate_media(color_scheme="dark")
    paste(teacher, "CE2", REGISTER)
    teacher.press("Make the cards")
    expect(teacher.page.locator(".cards > li")).to_have_count(28)
    codes = teacher.page.locator(".cards code").all_text_contents()

    scanned = {}
    for paper in ("A4", "Letter"):
        # A printer leaves margins, and prints no backgrounds.
        margins = dict.fromkeys(("top", "right", "bottom", "left"), "10mm")
        for sheet in pypdfium2.PdfDocument(teacher.page.pdf(format=paper, margin=margins)):
            picture = sheet.render(scale=DOTS_AN_INCH / 72, grayscale=True)
            dots = memoryview(bytes(picture.buffer)).cast("B", (picture.height, picture.stride))
            found = [code.text for code in zxingcpp.read_barcodes(dots, zxingcpp.BarcodeFormat.QRCode)]
            text = sheet.get_textpage().get_text_bounded()
            typed = [f"{embedded_site.url}/card/{code.replace('-', '')}/" for code in codes if code in text]
            assert sorted(found) == sorted(typed)
            assert found
            assert "Print" not in text
            scanned.setdefault(paper, []).extend(typed)
    assert [len(set(urls)) for urls in scanned.values()] == [28, 28]

    pupil.page.goto(scanned["A4"][-1])
    expect(pupil.page.get_by_role("heading", level=1)).to_contain_text("Éva")
    pupil.press("Come in")
    expect(pupil.page).to_have_url("/class/")


def test_a_teacher_points_at_the_names_on_a_phone(arrive, account):
    teacher = arrive(PHONE, account)
    paste(teacher, "CM1", "École Jules Ferry\nMartin\tLéa\nDubois\tLéa\nPetit\tHugo")
    teacher.page.get_by_role("checkbox", name="Column 2").check()
    teacher.page.get_by_label("The column of last names").select_option(label="Column 1")
    teacher.page.get_by_role("checkbox", name="Petit Hugo").uncheck()
    teacher.press("Check the names")
    teacher.press("Make the cards")
    expect(teacher.page.locator(".cards strong")).to_have_text(["Léa M.", "Léa D."])
