import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.harness.lesson import REGISTER, come_in


@pytest.mark.thorough
def test_a_teacher_seats_28_pupils_in_fewer_than_ten_actions(arrive, embedded_site):
    teacher, scanning, typing = (
        arrive(LAPTOP, *embedded_site.players(1, moderator=True)),
        arrive(PHONE),
        arrive(PHONE),
    )
    page = teacher.page
    actions = []
    page.on("console", lambda line: line.type == "debug" and actions.append(line.text))
    page.add_init_script(
        "for (const act of ['click', 'change']) addEventListener(act, () => console.debug(act))"
    )
    # A browser's print dialogue would wait for a person.
    page.add_init_script("window.print = () => document.body.classList.add('printed')")
    page.goto("/")

    teacher.follow("Desk")
    teacher.follow("Classes")
    page.get_by_label("The class’s name").fill("CE2")
    page.get_by_label("The pupils’ names").fill(REGISTER)
    teacher.press("Check the names")
    expect(page.get_by_text("28 pupils were found.")).to_be_visible()
    teacher.press("Make the cards")
    expect(page.locator(".cards svg")).to_have_count(28)
    first, second, *others = page.locator(".cards code").all_text_contents()
    teacher.press("Print")
    expect(page.locator(".printed")).to_have_count(1)
    teacher.follow("Go to the class")

    scanning.page.goto(f"/card/{first.replace('-', '')}/")
    scanning.press("Come in")
    typing.page.goto("/card")
    typing.page.get_by_label("The code on your card").fill(second.lower())
    typing.press("Come in")
    typing.follow("Look at the games meanwhile")
    # Playwright's own event loop has this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, come_in(embedded_site, others)).result()
    expect(page.locator("#count")).to_have_text("28 / 28")
    teacher.press("Deal the tables")

    expect(page.locator("#tables > li")).to_have_count(7)
    expect(page.locator("#tables dt")).to_have_count(28)
    assert 0 < len(actions) < 10
    for pupil in (scanning, typing):
        pupil.expect_status("open")

    teacher.follow("End all")
    teacher.press("End all")
    expect(page.locator("#tables > [data-status=cancelled]")).to_have_count(7)
    scanning.expect_status("cancelled")
