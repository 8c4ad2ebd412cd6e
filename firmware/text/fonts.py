"""Which font draws what.

Latin, Greek and Cyrillic are Open Sans when small, since its hinting puts every stroke on whole
pixels, and Roboto when large. Every other script is left to the system's fonts, set a little
larger where they are small.
"""

import os
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

Font = ImageFont.FreeTypeFont

_UNASSIGNED = "\U0010fffd"  # every font draws this as its "no such glyph" box
_PROBE_CAPITAL = 11
# By the height of a capital: the weight for plain type and for bold. The smallest bolds are
# blotchy, so there the regular is thickened instead.
_SMALL_WEIGHTS = {8: ("Regular", "Regular"), 9: ("Regular", "Regular"), 11: ("Light", "Bold")}
_CAPITAL_PER_EM = 0.72
_UNORDERED = ("", "LRI", "RLI", "FSI", "PDI")  # unassigned, or isolates: the library refuses them
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_BROAD_FONTS = (
    "cjk",
    "wqy",
    "fallback",
    "unicode",
    "dejavusans.",
    "notosans-",
    "msyh",
    "segoe",
    "symbol",
)

# Looking through every font is slow, so it is done once for each block of 128 characters.
_font_of_block: dict[int, str | None] = {}


class Run(NamedTuple):
    """A stretch of text that one font draws from left to right."""

    text: str
    font: Font


def runs(text: str, capital: int, bold: bool) -> list[Run]:
    """A line as it is seen from left to right, with capitals that many pixels high."""
    own = _own_fonts(capital, bold)
    if text.isascii():
        return [Run(text, font(own[0], capital, shaping=False))]
    text = unicodedata.normalize("NFC", text)
    right_to_left = any(map(_is_right_to_left, text))
    found: list[tuple[str, str]] = []
    for character in _as_seen(text) if right_to_left else text:
        joins = unicodedata.category(character) == "Mn" or _is_invisible(character)
        if character.isspace():  # the shaper raises an error at a paragraph's end
            character, path = " ", own[0]
        elif joins and found and _has_glyph(found[-1][1], character):
            path = found[-1][1]
        elif _is_invisible(character):
            continue
        else:
            path = next((path for path in own if _has_glyph(path, character)), "")
            path = path or _system_font(character) or own[-1]
        if found and found[-1][1] == path:
            found[-1] = found[-1][0] + character, path
        else:
            found.append((character, path))
    # Pillow shapes Thai and Indic scripts where it can, but would turn Arabic round again.
    return [
        Run(part, font(path, capital, shaping=path not in own and not right_to_left))
        for part, path in found
    ]


@lru_cache(maxsize=64)  # every size of our own, and of a few other scripts
def font(path: str, capital: int, *, shaping: bool) -> Font:
    layout = None if shaping else ImageFont.Layout.BASIC
    size = round(capital / _CAPITAL_PER_EM)
    is_own = path in _own_fonts(capital, True) + _own_fonts(capital, False)
    if capital in _SMALL_WEIGHTS and not is_own:
        size += 1  # other scripts are hard to read at the smallest sizes
    return Font(path, size, layout_engine=layout)


def roboto(bold: bool) -> str:
    return packaged("font_roboto", f"files/Roboto-{'Bold' if bold else 'Regular'}.ttf")


def is_small_face(font: Font) -> bool:
    return "OpenSans-" in str(font.path)


def is_thin(font: Font) -> bool:
    return str(font.path).endswith("-Regular.ttf")


def missing_characters(text: str) -> str:
    """Those that no font here can draw. Slow the first time it meets a script."""
    if text.isascii():
        return ""
    return "".join(
        character
        for character in dict.fromkeys(unicodedata.normalize("NFC", text))
        if not (_is_invisible(character) or _is_own(character) or _system_font(character))
    )


@cache
def _own_fonts(capital: int, bold: bool) -> tuple[str, ...]:
    """Best first."""
    if capital not in _SMALL_WEIGHTS:
        return (roboto(bold),)
    weight = _SMALL_WEIGHTS[capital][bold]
    return packaged("ttf_opensans", f"ttf/OpenSans-{weight}.ttf"), roboto(bold)


@cache
def packaged(package: str, file: str) -> str:
    spec = find_spec(package)  # importing it would cost more than drawing a frame
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"the fonts in {package} are missing: install Hatbox again")
    return str(Path(spec.origin).parent / file)


def _as_seen(text: str) -> str:
    """Arabic letters joined, and everything in its order on the panel."""
    from bidi.algorithm import get_display  # unlike bidi.get_display, it mirrors brackets

    letters = [character for character in text if character.isalpha()]
    # By its letters and not its first, or a Hebrew name would turn an English sentence round.
    direction = "R" if 2 * sum(map(_is_right_to_left, letters)) > len(letters) else "L"
    joined = _arabic_joiner()(text)
    known = "".join(each for each in joined if unicodedata.bidirectional(each) not in _UNORDERED)
    return str(get_display(known, base_dir=direction))


@cache
def _arabic_joiner() -> Callable[[str], str]:
    from arabic_reshaper import ArabicReshaper

    keeping_vowels = {"delete_harakat": False, "shift_harakat_position": True}
    reshape: Callable[[str], str] = ArabicReshaper(keeping_vowels).reshape
    return reshape


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Zs", "Cf") or "\ufe00" <= character <= "\ufe0f"


def _is_own(character: str) -> bool:
    return character.isascii() or _has_glyph(roboto(False), character)


@lru_cache(maxsize=8192)
def _has_glyph(path: str, character: str) -> bool:
    try:
        probe, box = _probe(path)
        return _glyph(probe, character) != box
    except OSError:  # unreadable, or bitmaps of one size only
        return False


@lru_cache(maxsize=12)
def _probe(path: str) -> tuple[Font, bytes]:
    probe = font(path, _PROBE_CAPITAL, shaping=False)
    return probe, _glyph(probe, _UNASSIGNED)


def _glyph(probe: Font, character: str) -> bytes:
    return bytes(probe.getmask(character))


@lru_cache(maxsize=8192)
def _system_font(character: str) -> str | None:
    block = ord(character) >> 7
    known = _font_of_block.get(block)
    if known and _has_glyph(known, character):
        return known
    script = unicodedata.name(character, "?").split()[0].lower()
    likely = [
        path for hint in (script, *_BROAD_FONTS) for name, path in _system_fonts() if hint in name
    ]
    others = [] if block in _font_of_block else [path for _, path in _system_fonts()]
    found = next((path for path in likely + others if _has_glyph(path, character)), None)
    _font_of_block[block] = found or known
    return found


@cache
def _system_fonts() -> list[tuple[str, str]]:
    """Lower-case names and paths, upright sans-serif ones first."""
    fonts = [
        (path.name.lower(), str(path))
        for folder in _FONT_FOLDERS
        for path in Path(os.path.expanduser(folder)).rglob("*")  # noqa: PTH111 - never raises
        if path.suffix.lower() in (".ttf", ".otf", ".ttc") and "lastresort" not in path.name.lower()
    ]
    styled = ("bold", "italic", "oblique", "serif", "mono")
    return sorted(fonts, key=lambda f: (sum(s in f[0] for s in styled), "sans" not in f[0], f))
