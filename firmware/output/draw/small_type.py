"""Small type, set letter by letter in whole pixels with one dark column between letters.

At this size a font's own spacing rounds to anything from none to three columns.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from string import digits
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from firmware.output.draw.pixel_art import picture
from firmware.text.fonts import Font, is_thin

# The font's own blur at this size: its two dots join up, and its acute stands upright.
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "# | #",
    "\N{COMBINING ACUTE ACCENT}": " #|# ",
    "\N{COMBINING CIRCUMFLEX ACCENT}": " # |# #",
    "\N{COMBINING TILDE}": " # #|# # ",
    "\N{COMBINING DIAERESIS}": "# #",
}
# By the height of a capital. The font's S could be read as a 5, its 4 is too wide, and
# its smallest digits are so narrow that 6, 8 and 9 close up in bold.
_REDRAWN = {
    (8, "S"): " ### |#   #|#    | ##  |   # |    #|#   #| ### ",
    (8, "0"): " ### |#   #|#   #|#   #|#   #|#   #|#   #| ### ",
    (8, "2"): " ### |#   #|    #|   # |  #  | #   |#    |#####",
    (8, "3"): "#### |    #|    #| ### |    #|    #|    #|#### ",
    (8, "4"): "   # |  ## | # # | # # |#  # |#####|   # |   # ",
    (8, "5"): "#####|#    |#    |#### |    #|    #|    #|#### ",
    (8, "6"): "  ## | #   |#    |#### |#   #|#   #|#   #| ### ",
    (8, "7"): "#####|    #|   # |   # |  #  |  #  | #   | #   ",
    (8, "8"): " ### |#   #|#   #| ### |#   #|#   #|#   #| ### ",
    (8, "9"): " ### |#   #|#   #|#   #| ####|    #|   # | ##  ",
    (9, "4"): "    # |   ## |  # # |  # # | #  # |#   # |######|    # |    # ",
}
_SPACES = {8: 3, 9: 4, 11: 4}  # any narrower, and words run together


# A letter is kept as it stands in a cell of this size, with the pen at this point.
_CELL_WIDTH, _CELL_HEIGHT, _PEN = 64, 40, (24, 26)


class Letter(NamedTuple):
    """One character, ready to be set in a row."""

    bits: int  # a bit for each pixel of its cell, column by column from the left
    advance: int


class _Glyph(NamedTuple):
    """One character's pixels, placed from the pen's position on the baseline."""

    mask: Image.Image
    left: int
    top: int
    advance: int


def in_a_row(letters: Iterable[Letter]) -> tuple[Image.Image, tuple[int, int]]:
    """A mask of the letters, and the point in it where the pen began.

    Not a paste for each: those let go of the interpreter and snatch it back so quickly that a
    thread which is waiting for it never gets its turn.
    """
    bits = x = 0
    for each in letters:
        bits |= each.bits << x * _CELL_HEIGHT
        x += each.advance
    width = x + _CELL_WIDTH
    columns = bits.to_bytes(width * _CELL_HEIGHT // 8, "little")
    on_its_side = Image.frombytes("1", (_CELL_HEIGHT, width), columns)
    return on_its_side.transpose(Image.Transpose.TRANSPOSE), _PEN


@lru_cache(maxsize=1024)
def letter(character: str, font: Font, capital: int, bold: bool) -> Letter:
    mask, left, top, advance = _spaced(character, font, capital, bold)
    cell = Image.new("1", (_CELL_WIDTH, _CELL_HEIGHT))
    cell.paste(1, (_PEN[0] + left, _PEN[1] + top), mask)
    columns = cell.transpose(Image.Transpose.TRANSPOSE).tobytes()
    return Letter(int.from_bytes(columns, "little"), advance)


def _spaced(character: str, font: Font, capital: int, bold: bool) -> _Glyph:
    decomposed = unicodedata.normalize("NFD", character)
    base, marks = decomposed[0], decomposed[1:]
    if base.isascii() and (accent := _ACCENTS.get(marks)):
        return _accented(_spaced(base.replace("i", "ı"), font, capital, bold), picture(accent))
    drawn = _drawn(character, font, capital, bold)
    if not drawn.mask.width:
        return drawn._replace(advance=_SPACES[capital])
    if character in digits:  # all of one width, so that a clock stands still
        widest = max(_drawn(digit, font, capital, bold).mask.width for digit in digits)
        return drawn._replace(left=(widest - drawn.mask.width) // 2, advance=widest + 1)
    if not drawn.advance:  # an accent for the letter before
        return drawn
    left = -1 if character in "jJ" else 0  # its tail tucks under its neighbour
    return drawn._replace(left=left, advance=left + drawn.mask.width + 1)


@lru_cache(maxsize=64)
def _drawn(character: str, font: Font, capital: int, bold: bool) -> _Glyph:
    """With the font's own spacing."""
    pen_x = baseline = 2 * capital
    sheet = Image.new("L", (5 * capital, 3 * capital))
    if redrawn := _REDRAWN.get((capital, character)):
        sheet.paste(picture(redrawn), (pen_x, baseline - capital))
    else:
        pen = ImageDraw.Draw(sheet)
        pen.fontmode = "1"
        pen.text((pen_x, baseline), character, 255, font, anchor="ls")
    _shorten_tail(sheet, baseline, capital // 3)
    if bold and is_thin(font):
        sheet = _thicken(sheet)
    box = sheet.getbbox() or (pen_x, baseline, pen_x, baseline)
    advance = round(font.getlength(character, "1"))
    return _Glyph(sheet.crop(box), box[0] - pen_x, box[1] - baseline, advance)


def _accented(base: _Glyph, accent: Image.Image) -> _Glyph:
    rise, width = accent.height + 1, max(base.mask.width, accent.width)
    mask = Image.new("L", (width, rise + base.mask.height))
    mask.paste(accent, ((width - accent.width + 1) // 2, 0))
    mask.paste(base.mask, ((width - base.mask.width) // 2, rise))
    return _Glyph(mask, base.left, base.top - rise, base.advance + width - base.mask.width)


def _thicken(sheet: Image.Image) -> Image.Image:
    """Widens each stroke by a pixel, unless that would close the gap to the next."""
    beside = ImageChops.subtract(ImageChops.offset(sheet, 1, 0), ImageChops.offset(sheet, -1, 0))
    return ImageChops.lighter(sheet, beside)


def _shorten_tail(sheet: Image.Image, baseline: int, rows: int) -> None:
    """Takes the middle out of a tail that would touch the next line."""
    box = sheet.getbbox()
    if box and box[3] > baseline + rows:
        tip = sheet.crop((0, box[3] - 1, sheet.width, box[3] - 1 + sheet.height))
        sheet.paste(tip, (0, baseline + rows - 1))
