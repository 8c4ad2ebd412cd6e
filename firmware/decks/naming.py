"""A deck's title, and the id that a new deck gets from it."""

import re
import unicodedata
import zlib
from pathlib import PureWindowsPath

from firmware.decks.limits import MAX_TITLE
from firmware.decks.tidying import tidy
from game.cards import name_key

# No slug has a dot, so these never clash with an id made from a title.
BOOT_PREFIX = "boot."
OWN_PREFIX = "own."  # for a deck with the same title as a built-in pack

_LONGEST_SLUG = 40


def deck_title(filename: str, chosen: str | None = None) -> str:
    stem = PureWindowsPath(filename).stem  # a browser may send either kind of slash
    for title in chosen or "", stem:
        if title := tidy(title[: 4 * MAX_TITLE])[:MAX_TITLE].rstrip():
            return title
    return "My deck"


def numbered(title: str, number: int) -> str:
    return f"{title[: MAX_TITLE - len(str(number)) - 1].rstrip()} {number}"


def slug(title: str) -> str:
    """Safe as a file name. Where that loses part of the title, a checksum stands in for it."""
    key = name_key(re.sub("[-_]", " ", title))
    plain = unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain[:_LONGEST_SLUG])
    if " ".join(words) != key:
        words = [*(words or ["deck"]), f"{zlib.crc32(key.encode(errors='replace')):08x}"]
    return "-".join(words)


def title_from_id(deck_id: str) -> str:
    """As much of a lost title as its id has kept."""
    words = re.sub("-[0-9a-f]{8}$", "", deck_id.rpartition(".")[2])
    return deck_id if words == "deck" else words.replace("-", " ").capitalize()
