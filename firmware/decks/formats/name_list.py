"""A single column of lines, which may have a title, headings, bullets or numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from firmware.decks.fields import capped
from firmware.decks.formats.markers import is_numbered, strip_markers
from firmware.decks.formats.rows import SourceRow, is_gap
from firmware.decks.tidying import visible

_LINE = re.compile(r"^([^\S\n]*)(\S[^\n]*)", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} (.*)|(.*?) ?:")


def lines(text: str) -> list[SourceRow]:
    """Plain text as rows. Where most lines are indented, each of the others heads a list."""
    found = list(capped(_lines(text)))
    indents = [indent for _, indent, _ in found]
    heads = sum(not upper and bool(lower) for upper, lower in pairwise(indents))
    if heads < 2 or 3 * heads > len(found):
        return [SourceRow(number, (line,)) for number, _, line in found]
    bare = strip_markers([line for _, _, line in found])
    return [
        SourceRow(number, (f"- {line}" if indent else f"# {line.removesuffix(':')}",))
        for (number, indent, _), line in zip(found, bare, strict=True)
    ]


def entries(
    rows: Sequence[SourceRow], heads: Sequence[SourceRow]
) -> tuple[Sequence[SourceRow], list[SourceRow]]:
    """The entries, without their markers, and the headings, which include `heads`."""
    headings = {row: m[1] or m[2] for row in rows if (m := _HEADING.fullmatch(row.cells[0]))}
    headings |= dict(zip(heads, strip_markers([row.cells[0] for row in heads]), strict=True))
    others = [row for row in rows if row not in headings]
    bare = dict(zip(others, strip_markers([row.cells[0] for row in others]), strict=True))
    kept = [row for row in others if bare[row]]
    unmarked = [row for row in kept if bare[row] == row.cells[0]]
    if len(kept) > 2 and unmarked[:1] == kept[:1] and _each_heads_a_list(unmarked, kept):
        headings |= {row: bare[row] for row in unmarked}
    found, head = [], ""
    for row in rows:
        if row in headings:
            head = headings[row]
        elif bare[row]:
            found.append(SourceRow(row.number, (bare[row],), head))
    return found, sorted(headings)


def leads(rows: Sequence[SourceRow]) -> list[SourceRow]:
    """The lines that start blocks, if each is numbered or all the blocks are of one size."""
    starts = [n for n, row in enumerate(rows) if is_numbered(row.cells[0])]
    sizes = {end - start for start, end in pairwise([*starts, len(rows)])}
    if len(starts) > 1 and min(sizes) > 1 and starts[0] < 3:
        return [rows[n] for n in starts]
    starts = [0, *(n for n, pair in enumerate(pairwise(rows), 1) if is_gap(*pair))]
    sizes = {end - start for start, end in pairwise([*starts, len(rows)])}
    if len(starts) > 2 and len(sizes) == 1 and min(sizes) > 1 and not entries(rows, [])[1]:
        return [rows[n] for n in starts]
    return []


def has_spaced_columns(text: str) -> bool:
    spaced = [line for line in _LINE.finditer(text) if "   " in line[2].rstrip()]
    return len(spaced) > max(2, 0.9 * len(_LINE.findall(text)))


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    number, counted_to = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        if shown := visible(line[2]):
            yield number, line[1], shown


def _each_heads_a_list(unmarked: Sequence[SourceRow], rows: Sequence[SourceRow]) -> bool:
    heads = set(unmarked)
    runs = [(is_head, len(list(run))) for is_head, run in groupby(rows, heads.__contains__)]
    return not runs[-1][0] and all((length == 1) == is_head for is_head, length in runs)
