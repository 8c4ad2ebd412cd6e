"""The lines at the top of a file in which Excel and Anki say how it is to be read."""

import html
import re
from typing import NamedTuple

from firmware.decks.formats.rows import SourceRow, SourceTable
from firmware.decks.tidying import visible

_DIRECTIVE = re.compile(
    r"(?: *\n|# .*\n){0,20}?"  # empty lines and comments
    r'"?(?:sep=(.)|#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):([^\n"]*))'
    r'"?[\t;, ]*\n',
    re.IGNORECASE,
)
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_NAMED |= {"space": " ", "\\n": "none", "\n": "none"}
_MARKUP = re.compile(r"<(?:br|/?div|/?p)\b[^<>]*>|(</?\w[^<>]*>|\[sound:[^\[\]]*\])")


class Directives(NamedTuple):
    """The settings that Excel or Anki wrote at the top of a file."""

    separator: str
    is_anki: bool
    has_html: bool
    own_columns: set[str]  # the numbers of those that hold Anki's ids, decks and tags

    def applied(self, sheet: SourceTable) -> SourceTable:
        if not (self.has_html or self.own_columns):
            return sheet
        return sheet._replace(rows=[row for row in map(self._cleaned, sheet.rows) if row.filled])

    def _cleaned(self, row: SourceRow) -> SourceRow:
        cells = [cell for n, cell in enumerate(row.cells, 1) if str(n) not in self.own_columns]
        return SourceRow(row.number, tuple(map(_without_html, cells) if self.has_html else cells))


def take(text: str) -> tuple[Directives, str]:
    """The directives, and the text with empty lines in their place."""
    said: dict[str, str] = {}
    end = 0
    while found := _DIRECTIVE.match(text, end):
        value = found[1] or found[3]
        said[(found[2] or "separator").lower()] = value.rstrip("\t;, ") or value[:1]
        end = found.end()
    separator = separator_named(said.get("separator", ""))
    directives = Directives(
        separator if separator in text[end:] else "",  # it may have been saved with another since
        "#" in text[:end] and "sep=" not in text[:end].lower(),
        said.get("html") == "true",
        {number for key, number in said.items() if key.endswith(" column")},
    )
    return directives, "\n" * text.count("\n", 0, end) + text[end:]


def separator_named(word: str) -> str:
    return _NAMED.get(word.lower(), word)


def _without_html(cell: str) -> str:
    return visible(html.unescape(_MARKUP.sub(lambda found: "" if found[1] else " ", cell)))
