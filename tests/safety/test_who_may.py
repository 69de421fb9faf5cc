"""Every URL, by GET and by POST, as each kind of person, against `who_may`."""

import re
from contextlib import contextmanager

from django.db import connection, transaction

from tests.safety.markup import inline_code
from tests.safety.scene import Scene, routes
from tests.safety.who_may import ANYONE, NOBODY, WHO_MAY, Row

WORDS = "A private word"
LOGIN = "/accounts/login/?next="
WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(?!cache|django_session)(\w+)"')
HEADERS = {"X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY", "Referrer-Policy": "same-origin"}


@contextmanager
def undone():
    """Gives the database tables that are written to meanwhile, logins and limits aside."""
    written = set()

    def note(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("INSERT") or context["cursor"].rowcount > 0:
            written.update(WRITE.findall(sql))
        return result

    with transaction.atomic(), connection.execute_wrapper(note):
        yield written
        transaction.set_rollback(True)


def ask(client, method, url, body):
    if method == "GET":
        return client.get(url, follow=True)
    if url.startswith("/api/"):
        return client.post(url, body, "application/json")
    # At a table, only htmx is told the status of a refusal.
    return client.post(url, body, headers={"HX-Request": "true"} if url.startswith("/tables/") else {})


def got_in(answer):
    led_to = [url for url, _status in getattr(answer, "redirect_chain", ())]
    led_to += [answer.get("Location", ""), answer.get("HX-Redirect", "")]
    at_login = any(url.startswith((LOGIN, "/admin/login/")) for url in led_to)
    return answer.status_code not in (401, 403, 404) and not at_login


def faults_of(answer, method, welcome, written):
    text = "" if answer.streaming else answer.text
    policy = answer.get("Content-Security-Policy", "")
    if got_in(answer) != welcome:
        yield "was kept out" if welcome else "got in"
    if written and not (welcome and method == "POST"):
        yield f"wrote to {written}"
    if WORDS in text and not welcome:
        yield "read the chat"
    if "default-src" not in policy or "unsafe-" in policy:
        yield f"got the policy {policy!r}"
    if any(answer.get(name) != value for name, value in HEADERS.items()):
        yield "missed a security header"
    if "html" in answer["Content-Type"] and (blocked := inline_code(text)):
        yield f"got inline code: {blocked[0]}"


def test_every_url_has_its_row_and_every_row_its_url():
    assert {name for name, _parts in routes()} == set(WHO_MAY), "See tests/safety/who_may.py"


def test_each_url_admits_whom_its_row_says_under_a_strict_policy_and_a_get_changes_nothing(
    player, outsider, settings
):
    settings.TABLEE_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    scene, faults = Scene(player, outsider, WORDS), []
    assert set(scene.callers) == ANYONE
    for name, parts in routes():
        # With no row, the faults list all who got in.
        row = WHO_MAY.get(name, NOBODY)
        row = row if isinstance(row, Row) else Row(row)
        url = scene.url(name, parts, **row.parts)
        for method, welcome in (("GET", row.who), ("POST", row.who if row.post is None else row.post)):
            # In the API, listing things and opening one share a URL.
            if name.startswith("api-1:open_" if method == "GET" else "api-1:list_"):
                continue
            for who, caller in scene.callers.items():
                with undone() as written:
                    answer = ask(caller.browser(), method, url, row.body)
                if answer.status_code != 405:
                    found = faults_of(answer, method, who in welcome, written)
                    faults += [f"{method} {name} ({answer.status_code}): {who} {fault}" for fault in found]
    assert not faults, "\n".join(faults)
