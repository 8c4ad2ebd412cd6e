"""Text from a deck file, without what cannot be seen."""

import re
import unicodedata

# Terminal colours, controls, soft hyphens, zero-width spaces, direction marks and surrogates.
# Joiners stay: Persian and emoji need them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)


def visible(text: str) -> str:
    """The text on one line, without padding or invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", visible(text))
