"""Workbooks: xlsx, xls and ods."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from firmware.decks import limits
from firmware.decks.deck_file import Reading
from firmware.decks.errors import Fault, quoted
from firmware.decks.export import unguard
from firmware.decks.fields import capped
from firmware.decks.formats.header import find_header
from firmware.decks.formats.merged_cells import Merge, filled_down, headings
from firmware.decks.formats.rows import SourceRow, SourceTable, note_left_out
from firmware.decks.tidying import visible
from firmware.text.language import _


def sheets(data: bytes, notes: list[str]) -> list[SourceTable]:
    found: dict[str, list[SourceRow]] = {}
    merges: dict[str, list[Merge]] = {}
    try:
        _check_size(data)
        for title, row in capped(_rows(data, merges)):
            found.setdefault(title, []).append(row)
    except OverflowError:
        raise Fault(
            _("a cell holds a date or duration that is too large; format it as text")
        ) from None
    except (CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):  # it will not even try to hold a grid so large
            raise MemoryError from error
        raise Fault(_why_unreadable(data)) from None
    return [_table(title, rows, merges[title], notes) for title, rows in found.items()]


def with_cards(tables: list[SourceTable], reading: Reading, notes: list[str]) -> list[SourceTable]:
    """The sheets with a header or, if none has one, all of them."""
    chosen = [table for table in tables if find_header(table, reading.name_field)] or tables
    titles = {table.sheet for table in chosen}
    if skipped := [quoted(table.sheet) for table in tables if table.sheet not in titles]:
        note_left_out(skipped, notes)
    return chosen


def _table(title: str, rows: list[SourceRow], merges: list[Merge], notes: list[str]) -> SourceTable:
    left_out = headings(rows, merges)
    numbers = {row.number for row in left_out}
    kept = [row for row in filled_down(rows, merges) if row.number not in numbers]
    table = SourceTable(kept, sheet=title)
    table.note_skipped(left_out, notes)
    return table


def _why_unreadable(data: bytes) -> str:
    """Given bytes, the library says only that it could not open them."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        return _("the workbook has a password; save a copy without one")
    if b"opendocument.spreadsheet" in data[:100]:
        return _("cannot open it; delete any stray cell far from the list, or save it as CSV")
    return _("this is no workbook, or a damaged one; save it as text, CSV or xlsx")


def _check_size(data: bytes) -> None:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                limit = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
                raise Fault(
                    _("the content is over the limit of {limit} MB; split the file", limit=limit)
                )


def _rows(data: bytes, merges: dict[str, list[Merge]]) -> Iterator[tuple[str, SourceRow]]:
    """Each with its sheet's title. The sheet's merged cells are put in `merges` on the way."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet, merges[about.name] = _with_merges(book, about.name)
            for number, values in enumerate(sheet.iter_rows(), 1):
                if values.count("") < len(values):
                    row = SourceRow(number, tuple(map(_text, values[: limits.MAX_COLUMNS])))
                    if row.filled:
                        yield about.name, row


def _with_merges(book: CalamineWorkbook, title: str) -> tuple[CalamineSheet, list[Merge]]:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:  # in ods
        return book.get_sheet_by_name(title, load_merged_cells=False), []
    first_column = sheet.start[1] if sheet.start else 0  # its rows leave out any before this
    return sheet, [
        Merge(top + 1, bottom + 1, left - first_column, right > left)
        for (top, left), (bottom, right) in sheet.merged_cell_ranges
    ]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value == "" else unguard(visible(str(value)))
