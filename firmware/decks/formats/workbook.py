"""Workbooks: xlsx, xls and ods."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from firmware.decks import limits
from firmware.decks.deck_file import Reading
from firmware.decks.errors import Fault, quoted
from firmware.decks.export import unguard
from firmware.decks.fields import capped
from firmware.decks.formats.header import find_header
from firmware.decks.formats.rows import SourceRow, SourceTable, note_left_out
from firmware.decks.tidying import visible
from firmware.text.language import _


def sheets(data: bytes) -> list[SourceTable]:
    found: dict[str, list[SourceRow]] = {}
    try:
        _check_size(data)
        for title, row in capped(_rows(data)):
            found.setdefault(title, []).append(row)
    except OverflowError:
        raise Fault(
            _("a cell holds a date or duration that is too large; format it as text")
        ) from None
    except (CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):  # it will not even try to hold a grid so large
            raise MemoryError from error
        raise Fault(_why_unreadable(data)) from None
    return [SourceTable(rows, sheet=title) for title, rows in found.items()]


def with_cards(tables: list[SourceTable], reading: Reading, notes: list[str]) -> list[SourceTable]:
    """The sheets with a header or, if none has one, all of them."""
    chosen = [table for table in tables if find_header(table, reading.name_field)] or tables
    titles = {table.sheet for table in chosen}
    if skipped := [quoted(table.sheet) for table in tables if table.sheet not in titles]:
        note_left_out(skipped, notes)
    return chosen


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


def _rows(data: bytes) -> Iterator[tuple[str, SourceRow]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            for number, values in enumerate(sheet.iter_rows(), 1):
                if values.count("") < len(values):
                    row = SourceRow(number, tuple(map(_text, values[: limits.MAX_COLUMNS])))
                    if row.filled:
                        yield about.name, row


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value == "" else unguard(visible(str(value)))
