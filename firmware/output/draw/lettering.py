"""Text as pixels: one line, or several in a block. Every size of type is named here."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from firmware.output.draw.small_type import Letter, in_a_row, letter
from firmware.text.fonts import Run, is_small_face, runs

# A size is the height of a capital in pixels. Those up to LARGE are set in whole pixels.
SIZES = (32, 26, 21, 18, 15, 13, 11, 9, 8)
HUGE, LARGE, MEDIUM, SMALL = SIZES[2], *SIZES[-3:]
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Style(NamedTuple):
    """A size and weight of type."""

    capital: int
    mono: bool  # for a panel without greys
    bold: bool = False

    @property
    def font_mode(self) -> str:
        return "1" if self.mono else "L"

    @property
    def pitch(self) -> int:
        """From one baseline to the next."""
        return round(self.capital * (1.3 if self.bold and self.capital > SMALL else 1.35))

    def height(self, lines: int) -> int:
        """Of that many lines of Latin letters, tails included."""
        return lines * self.pitch - 1


class TextLine(NamedTuple):
    """One line of text and the style to draw it in."""

    text: str
    style: Style


class Block(NamedTuple):
    """One or more lines of text drawn as pixels, ready to be put on a canvas."""

    lines: tuple[TextLine, ...]
    mask: Image.Image  # cropped to the ink
    first_baseline: int
    last_baseline: int

    @property
    def width(self) -> int:
        return self.mask.width

    @property
    def height(self) -> int:
        return self.mask.height

    @property
    def capital(self) -> int:
        return self.lines[0].style.capital


@lru_cache(maxsize=1024)
def width(text: str, style: Style) -> int:
    return sum(_advance(run, style) for run in runs(text, style.capital, style.bold))


@lru_cache(maxsize=128)
def ink(text: str, style: Style) -> Block:
    """One line."""
    x, baseline = style.capital, style.capital * 2
    sheet = Image.new("L", (width(text, style) + 2 * x, style.capital * 3))
    for run in runs(text, style.capital, style.bold):
        _draw(sheet, x, baseline, run, style)
        x += _advance(run, style)
    box = sheet.getbbox() or (0, baseline, 0, baseline)
    return Block((TextLine(text, style),), sheet.crop(box), baseline - box[1], baseline - box[1])


def stack(lines: Iterable[TextLine], align: float = CENTRE) -> Block:
    inks = [ink(*line) for line in lines]
    if len(inks) == 1:
        return inks[0]
    tops = _tops(inks)
    sheet = Image.new("L", (max(each.width for each in inks), tops[-1] + inks[-1].height))
    for each, top in zip(inks, tops, strict=True):
        sheet.paste(each.mask, (int((sheet.width - each.width) * align), top))
    whole = tuple(each.lines[0] for each in inks)
    return Block(whole, sheet, inks[0].first_baseline, tops[-1] + inks[-1].last_baseline)


def paginate(lines: Iterable[TextLine], height: int, align: float = CENTRE) -> list[Block]:
    """As many lines to a block as that height holds, and at least one."""
    pages: list[list[TextLine]] = []
    for line in lines:
        inks = [ink(*each) for each in (*pages[-1], line)] if pages else []
        if inks and _tops(inks)[-1] + inks[-1].height <= height:
            pages[-1].append(line)
        else:
            pages.append([line])
    return [stack(page, align) for page in pages]


def _letters(run: Run, style: Style) -> list[Letter]:
    return [letter(character, run.font, style.capital, style.bold) for character in run.text]


def _advance(run: Run, style: Style) -> int:
    if is_small_face(run.font):
        return sum(each.advance for each in _letters(run, style))
    return ceil(run.font.getlength(run.text, style.font_mode))


def _draw(sheet: Image.Image, x: int, baseline: int, run: Run, style: Style) -> None:
    if is_small_face(run.font):
        mask, (pen_x, pen_y) = in_a_row(_letters(run, style))
        sheet.paste(255, (x - pen_x, baseline - pen_y), mask)
    else:
        pen = ImageDraw.Draw(sheet)
        pen.fontmode = style.font_mode
        pen.text((x, baseline), run.text, 255, run.font, anchor="ls")


def _tops(inks: Sequence[Block]) -> list[int]:
    """Evenly spaced, but further apart where an accent or a tall script needs it."""
    tops: list[int] = []
    baseline = bottom = 0
    for above, each in zip((None, *inks), inks, strict=False):
        spaced = baseline + each.lines[0].style.pitch if above else 0
        if above and above.capital != each.capital:
            bottom += 1  # a blank row of pixels between two sizes of type
        baseline = max(spaced, bottom + each.first_baseline)
        tops.append(baseline - each.first_baseline)
        bottom = tops[-1] + each.height
    return tops
