"""Files as people save them give the same cards as clean ones."""

import io
import json
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.cell_range import CellRange

from firmware.decks.deck_file import Reading
from firmware.decks.errors import Ambiguous, DeckError
from firmware.decks.importer import import_file
from firmware.decks.reader import parse_deck
from game.cards import TEXT_FIELDS, Card

CARDS = (
    Card("Beyoncé", 'Singer, dancer and "Queen B"', "Music", 1),
    Card("50 Cent", "Worth half a dollar", "Music", 2),
    Card("Martin Luther King, Jr.", "Had a dream; shared it", "History", 3),
)
ROWS = [card[: len(TEXT_FIELDS)] for card in CARDS]
NAMES = [card.name for card in CARDS]
HEADER = "name,description,category,points\n"
BODY = '''\
Beyoncé,"Singer, dancer and ""Queen B""",Music,1
50 Cent,Worth half a dollar,Music,2
"Martin Luther King, Jr.",Had a dream; shared it,History,3
'''
OBJECTS = [dict(zip(TEXT_FIELDS, row, strict=True)) for row in ROWS]


def read(content, filename, **choices):
    data = content.encode() if isinstance(content, str) else content
    return parse_deck(data, filename, Reading(**choices))


def names(content, filename="list.txt"):
    return [card.name for card in read(content, filename).cards]


def firsts(content, filename):
    with pytest.raises(Ambiguous) as question:
        read(content, filename)
    return [offer.first for offer in question.value.offers]


def refusal(content, filename):
    with pytest.raises(DeckError) as error:
        read(content, filename)
    return str(error.value)


def joined(delimiter, rows):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(list(row))
    book.save(out := io.BytesIO())
    return out.getvalue()


def archive(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return out.getvalue()


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, line_end):
    data = (HEADER + BODY).replace("\n", line_end).encode(encoding)
    assert read(data, "deck.csv").cards == CARDS


@pytest.mark.parametrize(
    ("code_page", "text"),
    [
        ("cp1252", "Pelé"),
        ("cp1252", "Björk Guðmundsdóttir\nCéline Dion\nSinéad O’Connor\nPenélope Cruz"),
        ("cp1252", "“Weird Al” Yankovic\nAC–DC"),
        ("cp1252", "Søren Kierkegaard\nJoão Gilberto\nFrançois\nGauß"),
        ("cp1250", "Lech Wałęsa\nŻubr"),
        ("cp1250", "Antonín Dvořák\nKarel Čapek"),
        ("cp1251", "Пушкин"),
        ("cp1251", "Лев Толстой\nElvis\nЮрий Гагарин"),
        ("cp1251", "абак\nсобака\nкошка\nтелефон"),
        ("cp1253", "Σωκράτης\nΜαρία Κάλλας"),
        ("cp1254", "Barış Manço\nKıvanç Tatlıtuğ"),
        ("cp1257", "Kristaps Porziņģis\nRūta Meilutytė\nŠarūnas Marčiulionis"),
        ("cp1255", "דוד בן גוריון\nגולדה מאיר\nאלברט איינשטיין\nעפרה חזה\nשלמה המלך"),
        ("cp1256", "أم كلثوم\nعمر الشريف\nمحمد صلاح\nنجيب محفوظ\nفيروز"),
        ("cp932", "黒澤明\nドラえもん\n宮崎駿\nとなりのトトロ\nピカチュウ"),
        ("gbk", "孔子\n李小龙\n成龙\n孙悟空\n姚明\n花木兰\n中国的长城\n大熊猫"),
        ("cp949", "김연아\n봉준호\n세종대왕\n손흥민\n이순신\n방탄소년단"),
    ],
)
def test_code_pages_are_told_apart_and_the_guess_is_noted(code_page, text):
    deck = read(text.encode(code_page), "list.txt")
    assert [card.name for card in deck.cards] == text.split("\n")
    assert "looks wrong" in deck.notes[0]


@pytest.mark.parametrize("code_page", ["mac-roman", "cp850"])
def test_old_code_pages_are_read_when_named_and_the_note_says_so(code_page):
    data = "Gérard Depardieu\nJürgen Klopp".encode(code_page)
    assert "looks wrong" in read(data, "a.txt").notes[0]
    deck = read(data, "a.txt", encoding=code_page)
    assert deck == ((Card("Gérard Depardieu"), Card("Jürgen Klopp")), 0, ())


@pytest.mark.parametrize(
    ("encoding", "said"),
    [("utf-8", "as utf-8 text"), ("elvish", "as elvish text"), ("hex", "as hex text")],
)
def test_a_wrong_encoding_is_refused(encoding, said):
    with pytest.raises(DeckError, match=said):
        read(b"Pel\xe9", "a.txt", encoding=encoding)


@pytest.mark.parametrize(
    "text",
    [
        "Beyoncé\n50 Cent\nMartin Luther King, Jr.",
        "\n  Beyoncé \n\n\t50\xa0 Cent\n\u200b\nMartin Luther King, Jr.\t\n\n\x1a",
        "- Beyoncé\n* 50 Cent\n•\tMartin Luther King, Jr.\n- \n",
        "•\tBeyoncé\n•\t50 Cent\n•\tMartin Luther King, Jr.",
        "-Beyoncé\n- 50 Cent\n-Martin Luther King, Jr.",
        "- [x] Beyoncé\n- [ ] 50 Cent\n- [ ] Martin Luther King, Jr.",
        "1. Beyoncé\n2) 50 Cent\n(3) Martin Luther King, Jr.\n4.",
        "1.\tBeyoncé\n2.\t50 Cent\n3.\tMartin Luther King, Jr.",
        "1 Beyoncé\n2 50 Cent\n3 Martin Luther King, Jr.",
        "1 - Beyoncé\n2 - 50 Cent\n3 - Martin Luther King, Jr.",
        "Our party\n1. Beyoncé\n2. 50 Cent\n3. Martin Luther King, Jr.",
        "# Party\nMusic:\nBeyoncé\n50 Cent\n-----\nMartin Luther King, Jr.",
        "Name\nBeyoncé\n50 Cent\nMartin Luther King, Jr.",
        "Made by: Ann\nDate: May\nName\nBeyoncé\n50 Cent\nMartin Luther King, Jr.",
        "Party\n\nNames\nBeyoncé\n50 Cent\nMartin Luther King, Jr.",
        "```\nBeyonce\u0301\n50 Cent\n\x1b[32mMartin Luther King, Jr.\x1b[0m\n```",
    ],
)
@pytest.mark.parametrize("filename", ["list.txt", "list.csv"])
def test_one_name_a_line(text, filename):
    assert names(text, filename) == NAMES


def test_what_only_looks_like_a_marker_is_kept():
    kept = ["1. FC Köln", "2001: A Space Odyssey", "300", "#MeToo", "*NSYNC", "3.14", "7 Up"]
    assert names("\n".join(kept)) == kept


def test_commas_in_plain_text_are_asked_about():
    assert firsts("Bond, James\nKing,Martin", "a.txt")[0] == ("Bond, James", "King,Martin")


def test_a_header_word_further_down_is_a_card():
    assert names("apple\n\nword\n\nname") == ["apple", "word", "name"]


def test_a_first_line_that_may_be_a_title_is_asked_about():
    both = [("Mozart", "Cher"), ("Our party", "Mozart", "Cher")]
    assert firsts("Our party\n\nMozart\nCher", "list.txt") == both


@pytest.mark.parametrize("text", ["who,points\nA,1\nB,2", "wer,wieviel\nA,1\nB,2"])
def test_the_only_column_of_words_holds_the_names(text):
    assert names(text, "a.csv") == ["A", "B"]
    assert names('[{"who": "A"}]') == ["A"]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        BODY,
        "Our party\n\n" + BODY,
        "Celebrities\n" + HEADER + BODY,
        "Our party,,,\nBy Ann,May,,\n,,,\n" + HEADER + "\n,,,\n" + BODY,
        "sep=,\n" + HEADER + BODY,
        " PERSON , Bio , Genre , Level (1-4) \n" + BODY,
        "Word,Text,Category,Value,Owner\n" + BODY,
        HEADER + BODY.replace(",1\n", ",1.0\n").replace(",2\n", ", 2 pts\n"),
        HEADER + BODY.replace(",1\n", ",\n").replace(",2\n", ",Medium\n"),
        HEADER + BODY.replace('"Martin Luther King, Jr.",', ' "Martin Luther\nKing, Jr." ,'),
        HEADER + BODY.replace("Bey", "1. Bey").replace("50", "2. 50").replace("Mar", "3. Mar"),
        HEADER + BODY + HEADER + ",,Music,1\n",
        HEADER + BODY + "Total,,,6\n",
        joined("\t", [TEXT_FIELDS, *ROWS]),
        joined("\t", [(number, *card) for number, card in enumerate(ROWS, 1)]),
        joined("|", [TEXT_FIELDS[::-1], *(card[::-1] for card in ROWS)]),
        joined(";", [TEXT_FIELDS, *((n, f'"{d}"' if ";" in d else d, c, f"{p},0")
                                     for n, d, c, p in ROWS)]),
    ],
)  # fmt: skip
def test_tables(text):
    assert read(text, "deck.csv").cards == CARDS


@pytest.mark.parametrize("text", [HEADER + BODY, joined("\t", ROWS), json.dumps(OBJECTS)])
def test_content_decides_the_format_of_a_misnamed_file(text):
    assert read(text, "deck.txt").cards == CARDS


def test_name_beats_title():
    assert names("title,name\nDr,Watson", "deck.csv") == ["Watson"]


def test_a_category_called_person_is_not_a_header():
    assert names("Mozart,Person,2\nParis,Place,1", "deck.csv") == ["Mozart", "Paris"]


def test_names_with_points_need_no_header():
    deck = read("Mozart;3\nCher;1", "deck.csv")
    assert deck.cards == (Card("Mozart", points=3), Card("Cher"))
    assert not deck.notes


def test_one_column_keeps_its_punctuation():
    text = 'name\n"Weird Al" Yankovic\nBond, James\n"Mr\nBean"\nCrosby, Stills; Nash'
    kept = ['"Weird Al" Yankovic', "Bond, James", "Mr Bean", "Crosby, Stills; Nash"]
    assert names(text, "deck.csv") == kept


@pytest.mark.parametrize(
    "sheets",
    [
        {"Cards": [TEXT_FIELDS, *ROWS]},
        {"Cards": ROWS},
        {"Cards": [["Party"], [], *([None, *row] for row in [TEXT_FIELDS, *ROWS])]},
        {"Cards": [TEXT_FIELDS, *((*card[:3], float(card.points), "note") for card in CARDS)]},
        {"About": [["Read me"]], "A": [TEXT_FIELDS, *ROWS[:2]], "B": [TEXT_FIELDS, ROWS[2]]},
        {"Cards": [TEXT_FIELDS, *ROWS], "hidden": [["name"], ["Secret"]]},
    ],
)
def test_workbooks(sheets):
    assert read(workbook(**sheets), "deck.xlsx").cards == CARDS


def test_a_number_in_a_workbook_is_a_name():
    assert names(workbook(Cards=[[1984], ["Cher"]]), "deck.xlsx") == ["1984", "Cher"]


@pytest.mark.parametrize(
    "value",
    [
        OBJECTS,
        {"name": "Party", "tags": ["fun"], "version": 2, "cards": OBJECTS},
        {"anything": OBJECTS},
        {"categories": [{"name": "Music"}, {"name": "History"}], "cards": OBJECTS},
        [{**card, "categories": ["Famous"]} for card in OBJECTS],
        {"data": {"items": OBJECTS}},
        {str(number): card for number, card in enumerate(OBJECTS)},
        [None, {}, *({**card, "id": 7, "tags": ["x"]} for card in OBJECTS)],
        [{"Title": n.replace(" ", "\n"), "Text": d, "GENRE": c, "Value": f"{p}.0"}
         for n, d, c, p in ROWS],
    ],
)  # fmt: skip
def test_json_objects(value):
    assert read(json.dumps(value, indent=1), "deck.json").cards == CARDS


def test_json_lines():
    assert read("\n".join(map(json.dumps, OBJECTS)), "deck.jsonl").cards == CARDS


@pytest.mark.parametrize("value", [NAMES, {"words": NAMES}, [{"text": name} for name in NAMES]])
def test_json_strings(value):
    assert read(json.dumps(value), "deck.json").cards == tuple(map(Card, NAMES))


@pytest.mark.parametrize(
    "value",
    [
        [
            {"name": "Pets", "description": "At home", "questions": ["Cat"]},
            {"name": "Films", "level": "easy", "words": [300]},
        ],
        {"categories": [{"category": "Pets", "x": ["Cat"]}, {"title": "Films", "cards": ["300"]}]},
        {"categories": {"Pets": ["Cat"], "Films": ["300"]}},
        {"Pets": ["Cat"], "Films": [{"name": "300"}]},
    ],
)
def test_json_categories(value):
    cards = (Card("Cat", category="Pets"), Card("300", category="Films"))
    assert read(json.dumps(value), "deck.json").cards == cards


def test_a_json_list_that_may_hold_cards_is_asked_about():
    assert firsts('[{"name": "Cher", "songs": ["Believe"]}]', "a.json") == [("Cher",), ("Believe",)]


def test_a_huge_duration_in_a_workbook_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = 1e12
    book.active["A1"].number_format = "[h]:mm:ss"
    book.save(out := io.BytesIO())
    assert "duration that is too large" in refusal(out.getvalue(), "a.xlsx")


def merged(rows, *blocks, down=0, across=0):
    """A workbook whose table, with these blocks merged, begins that far from the corner."""
    book = openpyxl.Workbook()
    for row in [[]] * down + [[None] * across + list(row) for row in rows]:
        book.active.append(row)
    for block in map(CellRange, blocks):
        block.shift(across, down)
        book.active.merge_cells(block.coord)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("corner", [{}, {"down": 2, "across": 3}], ids=["at A1", "at D3"])
class TestMergedCells:
    def test_a_category_beside_several_names_is_each_one_s(self, corner):
        rows = [("category", "name"), ("Music", "Cher"), ("", "Mozart"), ("", "Adele")]
        rows += [("", "Zorro"), ("Sport", "Pelé"), ("", "Usain Bolt")]
        cards = read(merged(rows, "A2:A4", "A6:A9", **corner), "a.xlsx").cards
        assert [card.category for card in cards] == [*["Music"] * 3, "", "Sport", "Sport"]

    def test_a_heading_across_the_table_is_no_card(self, corner):
        rows = [("name", "description"), ("Music",), ("Cher", "Singer"), ("Mozart",)]
        rows += [("Sport",), ("Pelé", "Footballer")]
        deck = read(merged(rows, "A2:B2", "A5:B5", **corner), "a.xlsx")
        assert [card.name for card in deck.cards] == ["Cher", "Mozart", "Pelé"]
        assert list(deck.notes) == ['left out: "Music", "Sport"']

    def test_names_that_are_all_merged_to_make_room_are_still_cards(self, corner):
        sheet = merged([("Cher",), ("Mozart",), ("Pelé",)], "A1:C1", "A2:C2", "A3:C4", **corner)
        assert names(sheet, "a.xlsx") == ["Cher", "Mozart", "Pelé"]

    def test_a_header_of_two_rows_is_read_as_one(self, corner):
        rows = [("Name", "Details"), ("", "Description", "Category"), ("Cher", "Singer", "Music")]
        deck = read(merged(rows, "A1:A2", "B1:C1", **corner), "a.xlsx")
        assert deck.cards == (Card("Cher", "Singer", "Music"),)


def test_duplicates_are_merged_and_counted():
    deck = read("name,bio\nPelé,\nPELE\u0301,Footballer\n Ｐelé ,Other\nPele,", "deck.csv")
    assert deck.cards == (Card("Pelé", "Footballer"), Card("Pele"))
    assert deck.duplicates == 2


REFUSALS = [
    ("", "a.txt", "a.txt: there are no cards"),
    (HEADER, "a.csv", "a.csv: there are no cards"),
    ("[]", "a.json", "a.json: there are no cards"),
    (HEADER + '"A\nB",,,1\n\nC,,,lots', "a.csv", "a.csv, line 5: points must be a whole number"),
    (HEADER + "A,,,2.5", "a.csv", 'from 1 to 10, not "2.5"'),
    (HEADER + "A,,,0", "a.csv", 'from 1 to 10, not "0"'),
    (HEADER + "A,,,11", "a.csv", 'from 1 to 10, not "11"'),
    (HEADER + ",Who?,,1", "a.csv", "line 2: this card has no name"),
    (HEADER + "#NAME?,,,1", "a.csv", "line 2: the name is the spreadsheet error"),
    (HEADER + '"A,,,1\nB,"b",,1', "a.csv", "line 2: a quote is opened and not closed"),
    (HEADER + "King, Jr.,Dreamer,History,1", "a.csv", "line 2: more cells than the header's 4"),
    ("name,Name,points\nA,B,1", "a.csv", 'line 1: "name" is used twice'),
    ('{"a": ["A"], "a": ["B"]}', "a.json", '"a" is used twice'),
    ("a: [A]\na: [B]", "a.yml", 'line 2: "a" is used twice'),
    ("- A\n- !!bool B", "a.yml", 'line 2: cannot read the tag "!!bool"'),
    (HEADER + "A" + "," * 256, "a.csv", "line 2: more than 256 columns"),
    ("A\n" + "x" * 121, "a.txt", "has 121 characters; the limit is 120"),
    (HEADER + "A," + "x" * 601, "a.csv", "has 601 characters; the limit is 600"),
    ('[\n"A"\n"B"]', "a.json", "line 3: this is not valid JSON: expecting ','"),
    ('["A",\n]', "a.json", "a comma after the last item"),
    ('{"a": 1, "cards": [\n"A",\n{"name": "B", "points": 0}]}', "a.json", "card 2: points must"),
    ('[{"name": {"en": "A"}}]', "a.json", "card 1: expected a list of names"),
    ('["A",\ntrue]', "a.json", "card 2: expected a list of names"),
    ('"A"', "a.json", "expected a list"),
    ('{"data":' * 20 + '["A"]' + "}" * 20, "a.json", "nested more than 20 levels"),
    ("[" * 100_000, "a.json", "nested more than 20 levels"),
    (b"A\nB\x00C", "a.txt", "this is not a list"),
    (b"%PDF-1.7", "a.pdf", "cannot read PDF files"),
    (b"{\\rtf1 Cher}", "a.txt", "cannot read RTF files"),
    (b"<!DOCTYPE html>", "a.csv", "cannot read HTML/XML files"),
    (b"\0\0\0\x18ftypheic", "a.heic", "this is a picture"),
    (archive({"word/document.xml": ""}), "a.docx", "cannot read Word files"),
    (archive({"xl/workbook.xml": "<"}), "a.xlsx", "or a damaged one"),
    (workbook(S=[["name", "points"], [], ["A", "x"]]), "a.xlsx", 'sheet "S" row 3: points must'),
]


@pytest.mark.parametrize(("content", "filename", "said"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_gives_file_line_and_cause(content, filename, said):
    message = refusal(content, filename)
    assert message.startswith(filename)
    assert said in message


def test_the_limits_themselves_are_allowed():
    assert read(f"{HEADER}{'n' * 120},{'d' * 600},,10", "a.csv").cards[0].points == 10
    assert names('{"data":' * 19 + '["A"]' + "}" * 19, "a.json") == ["A"]


def test_50000_cards_and_no_more():
    text = "".join(f"Card {number}\n" for number in range(50_000))
    assert len(names(text)) == 50_000
    assert "more than 50,000 cards" in refusal(text + "One more", "a.txt")


@pytest.mark.parametrize("filename", ["a.txt", "a.json"])
def test_a_flood_of_duplicates_is_refused(filename):
    assert "more than 100,000 entries" in refusal("1\n" * 100_001, filename)


def test_big_files_are_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"A" + b"\n" * 5 * 2**20)
    with pytest.raises(DeckError, match="over the limit of 5 MB"):
        import_file(tmp_path / "a.txt")
    assert "limit of 50 MB" in refusal(archive({"xl/a.xml": bytes(50 * 2**20 + 1)}), "a.xlsx")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DeckError, match=r"gone\.txt: No such file"):
        import_file(tmp_path / "gone.txt")


def test_a_file_of_two_encodings_is_noted_with_a_word_that_shows_it():
    note = read("Pelé\nBjörk\nC".encode() + b"\xe9line", "a.txt").notes[0]
    assert 'if "PelĂ©" looks wrong' in note
