"""QR codes, dark on white whatever is around them, and never the Micro kind that phones cannot read."""

from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe

_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"
# A character is chosen by whether its upper and its lower half are dark.
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


@lru_cache(maxsize=256)
def qr_svg(text: str) -> SafeString:
    """An `<svg class="qr">` that fills the width it is given. Put it in an element that names it."""
    svg = segno.make_qr(text, error="m").svg_inline(
        light="#fff", omitsize=True, svgclass="qr", lineclass=None
    )
    return mark_safe(svg)


def qr_for_terminal(text: str, encoding: str, colours: bool = True) -> str:
    """Draws the code in half blocks or coloured spaces, and gives nothing for a console that has neither."""
    # With no colours the letters are taken to be light on dark, so they draw the light modules.
    rows = [[bool(dark) == colours for dark in row] for row in segno.make_qr(text).matrix_iter()]
    if _can_encode("".join(_HALVES.values()), encoding):
        rows.append([False] * len(rows))  # The side is always odd.
        pairs = zip(rows[::2], rows[1::2], strict=True)
        lines = ["".join(_HALVES[halves] for halves in zip(*pair, strict=True)) for pair in pairs]
    elif colours:
        lines = ["".join("\x1b[40m  " if dark else "\x1b[107m  " for dark in row) for row in rows]
    else:
        return ""
    return "\n".join(f"{_BLACK_ON_WHITE}{line}{_PLAIN}" if colours else line for line in lines)


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, errors="ignore").decode(encoding) == text
