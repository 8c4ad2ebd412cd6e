"""CSV and TSV: finds the delimiter and splits the text into rows.

The csv module is not used to read. Its strict mode refuses `"Weird Al" Yankovic` and padding
after a quote; its lenient mode lets one stray quote swallow the rows below without a word.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from firmware.decks import limits
from firmware.decks.errors import Fault
from firmware.decks.export import unguard
from firmware.decks.fields import capped, too_many_entries
from firmware.decks.formats.header import find_header
from firmware.decks.formats.markers import is_bullet
from firmware.decks.formats.rows import SourceRow, SourceTable, TableKind, at_line
from firmware.decks.tidying import visible
from firmware.text.language import _

DELIMITERS = "\t;,|"  # least likely to be part of a name first, which settles ties
ONE_COLUMN = "\0"  # a delimiter that text does not hold
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 100_000


def find_delimiter(text: str, *, named_as_table: bool) -> str | None:
    """The delimiter, or None for plain text, which has to prove that it is a table."""
    samples = {delimiter: _sample(text, delimiter) for delimiter in DELIMITERS}

    kind = TableKind.CELLS if named_as_table else TableKind.PROSE

    def named_columns(delimiter: str) -> int:
        header = find_header(SourceTable(samples[delimiter], kind))
        return len(header.fields) if header and len(header.row.cells) > 1 else 0

    best = max(DELIMITERS, key=named_columns)
    if named_columns(best) >= (1 if named_as_table or best == "\t" else 2):
        return best
    if named_as_table:
        return _delimiter_without_header(text, samples)
    tabbed = samples["\t"]
    return (
        "\t"
        if 2 * sum(len(row.filled) > 1 and _is_split(row) for row in tabbed) > len(tabbed)
        else None
    )


def _delimiter_without_header(text: str, samples: dict[str, list[SourceRow]]) -> str:
    splits = {mark: sum(map(_is_split, rows)) for mark, rows in samples.items()}
    best = max(splits, key=splits.__getitem__)
    splits_most = 2 * splits[best] > len(samples[best])
    # "King, Jr." and "10,000 Maniacs" are names, but "Mozart,Composer" is two cells.
    is_tight = splits[best] > 0 and re.search(rf"{re.escape(best)}[^\s\d]", text) is not None
    if find_header(SourceTable(_sample(text, ONE_COLUMN))):
        return best if splits_most and is_tight else ONE_COLUMN
    return best if splits_most or is_tight else ONE_COLUMN


def _is_split(row: SourceRow) -> bool:
    return len(row.cells) > 1 and not is_bullet(row.filled[0])  # Word puts a tab after a bullet


def rows(text: str, delimiter: str) -> list[SourceRow]:
    return [row for row in capped(_rows(text, delimiter)) if any(row.cells)]


def _sample(text: str, delimiter: str) -> list[SourceRow]:
    sample: list[SourceRow] = []
    with suppress(Fault):  # reported later, if this proves to be the delimiter
        sample.extend(islice(_rows(text[:_SAMPLE_CHARACTERS], delimiter), _SAMPLE_ROWS))
    return [row for row in sample if any(row.cells)]


def _rows(text: str, delimiter: str) -> Iterator[SourceRow]:
    split = re.escape(delimiter)
    padding = rf"[^\S\n{split}]*"
    cell_pattern = re.compile(
        rf'(?:{padding}"([^"]*(?:""[^"]*)*)"{padding}|([^\n{split}]*))([\n{split}]|\Z)'
    )
    empty_rows = re.compile(rf"(?:[\s{split}]*\n)?")
    position, counted_to, line = 0, 0, 1

    while position < len(text):
        if skipped := empty_rows.match(text, position):
            position = skipped.end()
        line += text.count("\n", counted_to, position)
        counted_to = position
        cells: list[str] = []
        for cell in cell_pattern.finditer(text, position):
            in_quotes, bare, ending = cell.groups()
            if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise Fault(_("a quote is opened and not closed"), at_line(line))
            value = bare if in_quotes is None else in_quotes.replace('""', '"')
            cells.append(unguard(visible(value)) if value else "")
            if len(cells) > limits.MAX_ENTRIES:
                raise too_many_entries(at_line(line))
            position = cell.end()
            if ending != delimiter:
                break
        yield SourceRow(line, tuple(cells))
