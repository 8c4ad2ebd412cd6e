"""A card's four fields: finding them by name, and checking their values."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from firmware.decks import limits, vocabulary
from firmware.decks.errors import Fault, quoted
from firmware.decks.tidying import visible
from firmware.decks.vocabulary import label_key
from firmware.text.language import _
from game.cards import Card

T = TypeVar("T")

_RANKED_LABELS: dict[str, tuple[str, int]] = {
    label + plural: (field, rank)
    for field, labels in vocabulary.FIELDS.items()
    for rank, label in enumerate(labels)
    for plural in ("", "s")
}

_NO_POINTS = {"", "-", "–", "—", "n/a", "na", "null", "none"}
_POINTS = re.compile(r"'?(\+?\d{1,9}(?:[.,]\d{1,20})?(?:e[-+]?\d\d?)?) ?(?:pts?\.?|p[ou]\w{3,4})?")
_LONGEST_DECOMPOSITION = 4


@lru_cache(maxsize=256)  # every object in a JSON deck has the same keys
def find_fields(labels: tuple[str, ...], name_field: str = "") -> dict[str, int]:
    """Which of these column names or keys holds each field. The chosen name beats any other."""
    ranked = _RANKED_LABELS | {label_key(name_field): ("name", -1)}
    known = [
        (ranked[key], position)
        for position, key in enumerate(map(label_key, labels))
        if key and key in ranked
    ]
    if len(labels) > 1 and (_starts_as_a_name(labels[0]) or _heads_forbidden_words(labels)):
        known.append((("name", len(ranked)), 0))
    return {field: position for (field, _rank), position in sorted(known, reverse=True)}


def make_card(name: str, description: str = "", category: str = "", points: str = "") -> Card:
    name = _checked(name, limits.MAX_NAME)
    if not name:
        raise Fault(_("this card has no name"))
    value = parse_points(points)
    if value is None:
        raise Fault(
            _(
                "points must be a whole number from 1 to {limit}, not {text}",
                limit=limits.MAX_POINTS,
                text=quoted(points),
            )
        )
    return Card(
        name,
        _checked(description, limits.MAX_DESCRIPTION),
        _checked(category, limits.MAX_CATEGORY),
        value,
    )


def parse_points(text: str) -> int | None:
    """The points that this text stands for, if any. No value means one point."""
    text = visible(text).lower()
    if text in _NO_POINTS:
        return 1
    if number := _POINTS.fullmatch(text):
        value = float(number[1].replace(",", "."))
        return int(value) if value.is_integer() and 1 <= value <= limits.MAX_POINTS else None
    return vocabulary.POINTS.get(label_key(text))


def too_many_entries(place: str = "") -> Fault:
    limit = f"{limits.MAX_ENTRIES:,}"
    return Fault(_("more than {limit} entries; split the file", limit=limit), place)


def capped(entries: Iterable[T]) -> Iterator[T]:
    """Stops a flood of rows early, even when they would all merge into a few cards."""
    for count, entry in enumerate(entries):
        if count == limits.MAX_ENTRIES:
            raise too_many_entries()
        yield entry


def _starts_as_a_name(label: str) -> bool:
    first, *more = map(label_key, label.split(maxsplit=4) or [""])
    is_other = any(word.isdigit() or vocabulary.FORBIDDEN_LIST.search(word) for word in more)
    return first in vocabulary.NAME_STARTS and 0 < len(more) < 3 and not is_other


def _heads_forbidden_words(labels: tuple[str, ...]) -> bool:
    """Whether an unknown label is followed by "Taboo 1", "Taboo 2" and so on."""
    first, *others = map(label_key, labels[:3])
    is_unknown = first not in ("", "id", "n", "no", "nr", *_RANKED_LABELS)
    return is_unknown and len(others) == 2 and all(map(vocabulary.FORBIDDEN_LIST.search, others))


def _checked(text: str, limit: int) -> str:
    text = visible(text)
    # Normalising a long run of accents takes quadratic time, so the hopeless are not tried.
    if len(text) <= limit * _LONGEST_DECOMPOSITION:
        text = unicodedata.normalize("NFC", text)
    if len(text) > limit:
        raise Fault(
            _(
                "{text} has {count} characters; the limit is {limit}",
                text=quoted(text),
                count=len(text),
                limit=limit,
            )
        )
    return text
