"""Short codes, which people read off a card or a screen and type."""

import hashlib
import secrets
import unicodedata

# No two of these look alike, even in a child's hand. Eight of them make 282 billion codes.
ALPHABET = "0123456789ACDEFHJKMNPRTVWXY"
GROUP = 4

_LOOK_ALIKES = str.maketrans(
    "OQIL|!ZSGBU" + "АВЕЅІЈКМНОРСТУХЗ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",  # Latin, Cyrillic, Greek
    "0011112568V" + "A8E51JKMH0PCTYX3" + "A8E2H1KMN0PTYX",
)


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def code_for(secret: str, length: int) -> str:
    """One secret always gives the same code, which does not give the secret away."""
    number = int.from_bytes(hashlib.sha256(secret.encode()).digest())
    return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(length))


def grouped(code: str, group: int = GROUP) -> str:
    """Gives the code as it is shown: `7KM2-X9AD`."""
    return "-".join(code[start : start + group] for start in range(0, len(code), group))


def normalised(typed: str) -> str:
    """The code that was meant, whatever the case, accents, spaces, dashes and look-alikes."""
    folded = unicodedata.normalize("NFKD", typed).upper().translate(_LOOK_ALIKES)
    return "".join(character for character in folded if character.isalnum())
