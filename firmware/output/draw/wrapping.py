"""Breaking text into lines."""

import re
from collections.abc import Iterator

from firmware.output.draw.lettering import Style, TextLine, width

_HAN = "\u2e80-\u9fff\uf900-\ufaff"  # with kana: no spaces, and a line may end at any character
_MARKS = "\u0300-\u036f\u0e31\u0e33-\u0e3a\u0e47-\u0e4e"  # accents and Thai vowels

# Where a line may end, best first: after a word, inside an address, after any letter.
_WORDS = r"[^ ][^ /-]*[/-]* *"
_WORDS_AMONG_HAN = rf"(?:[{_HAN}]|[^ ][^ {_HAN}/-]*[/-]*)[、。，！？]* *"  # slow to compile
_ADDRESS_PARTS = r".[^.:]*\.? *"
_LETTERS = rf".[{_MARKS}]* *"


def wrap(text: str, style: Style, room: int) -> list[TextLine]:
    """As few lines as will do, of about one length. Only a word too long for any is broken."""
    pieces = [
        (piece, width(piece, style), width(piece.rstrip(), style))
        for piece in _pieces(text, style, room, (_words_of(text), _ADDRESS_PARTS, _LETTERS))
    ]
    lines = _fill(pieces, room)
    narrowest, widest = max((bare for _, _, bare in pieces), default=0), room
    while len(lines) > 1 and narrowest < widest:
        middle = (narrowest + widest) // 2
        if len(evener := _fill(pieces, middle)) == len(lines):
            lines, widest = evener, middle
        else:
            narrowest = middle + 1
    return [TextLine(line.strip(), style) for line in lines]


def words_fit(text: str, style: Style, room: int) -> bool:
    """Whether `wrap` can keep every word whole."""
    return all(width(word.rstrip(), style) <= room for word in re.findall(_words_of(text), text))


def _words_of(text: str) -> str:
    return _WORDS if max(text, default="") < _HAN[0] else _WORDS_AMONG_HAN


def _pieces(text: str, style: Style, room: int, ways: tuple[str, ...]) -> Iterator[str]:
    for piece in re.findall(ways[0], text):
        if ways[1:] and width(piece.rstrip(), style) > room:
            yield from _pieces(piece, style, room, ways[1:])
        else:
            yield piece


def _fill(pieces: list[tuple[str, int, int]], room: int) -> list[str]:
    """Each piece comes with its width, with and without the space after it."""
    lines: list[str] = []
    taken = 0
    for piece, spaced, bare in pieces:
        if not lines or taken + bare > room:
            lines.append("")
            taken = 0
        lines[-1] += piece
        taken += spaced
    return lines
