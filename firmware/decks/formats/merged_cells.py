"""What a sheet's merged cells mean. A workbook keeps each one's text only in its top left cell."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from firmware.decks.formats.rows import SourceRow


class Merge(NamedTuple):
    """A block of cells that shows as one."""

    top: int  # a row's number, like the next
    bottom: int
    column: int  # of its first cell
    is_wide: bool


def filled_down(rows: Sequence[SourceRow], merges: Iterable[Merge]) -> list[SourceRow]:
    """A cell that stands beside several rows, as a category may, belongs to each of them."""
    tall: dict[int, list[Merge]] = {}
    for merge in merges:
        if merge.bottom > merge.top:
            tall.setdefault(merge.top, []).append(merge)
    filled: list[SourceRow] = []
    beside: dict[Merge, str] = {}
    for row in rows:
        beside = {merge: text for merge, text in beside.items() if row.number <= merge.bottom}
        filled.append(_with_texts(row, beside) if beside else row)
        beside |= {merge: row.cell(merge.column) for merge in tall.get(row.number, ())}
    return filled


def headings(rows: Sequence[SourceRow], merges: Iterable[Merge]) -> list[SourceRow]:
    """Rows of one cell that is merged across the sheet, unless that is how most rows look."""
    wide = {(merge.top, merge.column) for merge in merges if merge.is_wide}
    found = [
        row
        for row in rows
        if len(row.filled) == 1 and (row.number, row.cells.index(row.filled[0])) in wide
    ]
    return found if 2 * len(found) < len(rows) else []


def _with_texts(row: SourceRow, beside: dict[Merge, str]) -> SourceRow:
    texts = {merge.column: text for merge, text in beside.items()}
    cells = tuple(cell or texts.get(column, "") for column, cell in enumerate(row.cells))
    return row._replace(cells=cells)
