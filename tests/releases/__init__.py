"""A small site from each release, as its backup. Every later release must open, replay and finish it.

A release adds its own with `python -m tests.releases.make`. One that is here is never made again.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
STORED = sorted(FOLDER.glob("*.backup"))
NAMES = ("zoe", "ben", "cleo")


def token_of(name):
    return f"tablee_only_for_tests_{NAMES.index(name)}"
