"""Keeping a right-to-left name from reordering the words and numbers around it."""

from unicodedata import bidirectional

# These marks do in any text what `<bdi>` does in HTML, so they also serve mail, titles and labels.
_OPENING, _CLOSING = "\u2068", "\u2069"
_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))


def plain(text: str) -> str:
    """Undoes `isolated`."""
    return text.removeprefix(_OPENING).removesuffix(_CLOSING)


def isolated(name: object) -> str:
    """Prepares a name, or other words of a user's, for a sentence. Most need nothing, and stay as is."""
    text = str(name)
    if text.isascii() or (text[0], text[-1]) == (_OPENING, _CLOSING):
        return text
    return text if _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, text)) else f"{_OPENING}{text}{_CLOSING}"
