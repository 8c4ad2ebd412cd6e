import re
import shutil

import pytest

from firmware.output.draw.lettering import LARGE, MEDIUM, SIZES, SMALL, Style, ink, width
from firmware.text import fonts


@pytest.fixture
def system_fonts(monkeypatch, tmp_path):
    """Makes an empty folder all that the system has."""

    def forget():
        fonts._system_fonts.cache_clear()
        fonts._system_font.cache_clear()
        fonts._font_of_block.clear()

    monkeypatch.setattr(fonts, "_FONT_FOLDERS", (str(tmp_path),))
    forget()
    yield tmp_path
    forget()


def test_latin_greek_and_cyrillic_need_no_system_font(system_fonts):
    assert fonts.missing_characters("Dvořák, Nguyễn, Σωκράτης, Юрий Гагарин") == ""
    assert ink("Ю", Style(9, True)).mask != ink("\U0010fffd", Style(9, True)).mask


def test_what_no_font_has_is_named_once(system_fonts):
    (system_fonts / "broken.ttf").write_bytes(b"not a font")
    assert fonts.missing_characters("Bruce Lee 李小龍 李\u200d") == "李小龍"


def test_a_system_font_draws_what_roboto_lacks(system_fonts):
    import pygame

    other = shutil.copy(f"{pygame.__path__[0]}/freesansbold.ttf", system_fonts)
    assert fonts.missing_characters("؛") == ""
    assert [run.font.path for run in fonts.runs("Doctor ؛", 21, bold=False)] == [
        fonts.roboto(bold=False),
        str(other),
    ]


def test_a_font_package_that_is_not_installed_is_named():
    with pytest.raises(ModuleNotFoundError, match="the fonts in ttf_absent are missing"):
        fonts.packaged("ttf_absent", "Regular.ttf")


def test_a_decomposed_accent_is_drawn_as_the_composed_one():
    assert ink("Zoe\u0308", Style(9, True)).mask == ink("Zo\u00eb", Style(9, True)).mask


@pytest.mark.parametrize("bold", [False, True])
def test_a_size_is_the_height_of_a_capital(bold):
    for size in SIZES:
        assert 0 <= ink("H", Style(size, False, bold)).height - size <= (size > 11)


@pytest.mark.parametrize("line_break", "\n\r\x1c\x85\u2028\u2029")
@pytest.mark.parametrize("word", ["Zoë", "日本", "กา"])
def test_a_line_break_in_any_script_is_drawn_as_a_space(word, line_break):
    broken, spaced = (ink(word + gap + word, Style(13, False)) for gap in (line_break, " "))
    assert broken.mask == spaced.mask


def test_the_five_languages_are_all_in_the_small_face_and_in_whole_pixels():
    letters = "áéíóúüñ¿¡ªº àâæçèêëîïôœùûÿ«» äöß„“ ãõ ÁÉÍÓÚÜÑÀÂÇÈÊÔŒÄÖÃÕ ’·€"
    assert [run.font for run in fonts.runs(letters, SMALL, False)] == [
        fonts.runs("a", SMALL, False)[0].font
    ]
    assert {shade for _, shade in ink(letters, Style(SMALL, False)).mask.getcolors()} == {0, 255}


def lit_columns(mask):
    return "".join("#" if lit else " " for lit in mask.getprojection()[0])


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE])
class TestSmallType:
    """What keeps the three smallest sizes easy to read."""

    def test_letters_are_one_column_apart(self, size, bold):
        word = "WolfgangümmertДрий"
        columns = lit_columns(ink(word, Style(size, True, bold)).mask)
        assert len(columns.split()) == len(word) and "  " not in columns

    def test_words_are_at_least_four_columns_apart(self, size, bold):
        words = "Wi-Fi Hatbox has 6 players"
        columns = lit_columns(ink(words, Style(size, True, bold)).mask)
        assert len(re.findall(" {4,}", columns)) == words.count(" ")

    def test_an_umlaut_is_two_dots(self, size, bold):
        for vowel in "äöüëïÄÖÜ":
            mask = ink(vowel, Style(size, True, bold)).mask
            assert lit_columns(mask.crop((0, 0, mask.width, 1))).split() == ["#", "#"]

    def test_no_two_letters_look_alike(self, size, bold):
        letters = "aáàâãäeéèêëiíîïoóôõöuúùûünñcçEÉÈÊgqpyj0123456789"
        masks = [ink(each, Style(size, True, bold)).mask for each in letters]
        assert len({(mask.size, mask.tobytes()) for mask in masks}) == len(letters)

    def test_tails_keep_clear_of_the_next_line(self, size, bold):
        style = Style(size, True, bold)
        line = ink("Hgjpqyç,", style)
        assert line.height - line.first_baseline <= style.pitch - size

    def test_digits_do_not_touch(self, size, bold):
        digits = "00112233445566778899"
        assert len(lit_columns(ink(digits, Style(size, True, bold)).mask).split()) == len(digits)

    def test_a_clock_keeps_its_width(self, size, bold):
        assert len({width(f"{n}:{n}{n}", Style(size, True, bold)) for n in range(10)}) == 1


def test_every_kind_of_space_is_as_wide_as_any_other():
    small = Style(SMALL, True)
    assert width("Prêt\u202f?", small) == width("Prêt\xa0?", small) == width("Prêt ?", small)


@pytest.mark.parametrize(
    ("typed", "from_right_to_left"),
    [
        ("דוד בן-גוריון", "דוד בן-גוריון"),
        ("ג'ורג' וושינגטון", "ג'ורג' וושינגטון"),
        ("אפולו 13 הסרט", "אפולו 31 הסרט"),
        ("כוורת (להקה)", "כוורת )להקה("),
        ("דן guesses", "sesseug דן"),
        ("باب-2", "\ufe91\ufe8e\ufe8f-2"),
        ("\u2067דן\u2069", "דן"),
    ],
)
def test_right_to_left_names_keep_their_order(system_fonts, typed, from_right_to_left):
    seen = "".join(run.text for run in fonts.runs(typed, SMALL, False))
    assert seen[::-1] == from_right_to_left
