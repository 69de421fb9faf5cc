"""Turns a fuzzer's bytes into edits of good JSON, since random bytes would never get past the parser."""

import json
import os

ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 7, 81, 2**31, 2**53, 2**63, 10**30, 0.5, 1e308),
    *("", "\0", "\ud800", "é" * 300, "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "P999999999D"),
    *([], [[]], [None], [0, 0], {}, {"type": None}, {"": {}}),
]


def open_stored_site():
    """Django, on a data folder of its own, with the stored site of the first release."""
    import django
    from django.core.management import call_command

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("restore", "tests/releases/0.1.0.backup")


def edited(text, bytes_):
    """`bytes_` is an `atheris.FuzzedDataProvider`."""
    whole = json.loads(text)
    for _ in range(bytes_.ConsumeIntInRange(1, 3)):
        holder, key = _place(whole, bytes_)
        match bytes_.ConsumeIntInRange(0, 5):
            case 0:
                del holder[key]
            case 1:
                other, its_key = _place(whole, bytes_)
                holder[key] = _copy(other[its_key])
            case 2:
                holder[key] = bytes_.ConsumeIntInRange(-2, 100)
            case 3:
                holder[key] = bytes_.ConsumeUnicode(12)
            case _:
                holder[key] = _copy(bytes_.PickValueInList(ODD_VALUES))
    return whole


def _place(holder, bytes_):
    while True:
        key = bytes_.PickValueInList(list(holder) if isinstance(holder, dict) else list(range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and bytes_.ConsumeIntInRange(0, 7)):
            return holder, key
        holder = holder[key]


def _copy(value):
    return json.loads(json.dumps(value))
