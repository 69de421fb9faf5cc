"""Compiles the translations as the site starts, so that nobody needs gettext and none can be stale."""

import hashlib
import tempfile
from pathlib import Path

import polib


def compiled(sources: Path, cache: Path) -> Path:
    """Gives a folder for LOCALE_PATHS. It is named for its sources, so each version is compiled only once."""
    files = sorted(sources.glob("*/LC_MESSAGES/django.po"))
    folder = cache / hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]
    for file in files:
        target = folder / file.relative_to(sources).with_suffix(".mo")
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            # The file is written aside first, so that another process never reads half of it.
            with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as draft:
                draft.write(polib.pofile(file).to_binary())
            Path(draft.name).replace(target)
    return folder
