"""Reads a deck file of any format into cards, or offers its readings, or says what is wrong."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import PurePath

from firmware.decks import limits
from firmware.decks.deck_file import DeckFile, Offer, Reading
from firmware.decks.errors import Ambiguous, DeckError, Fault, Unsure, printable, quoted
from firmware.decks.fields import capped
from firmware.decks.formats import (
    choosing,
    delimited,
    directives,
    json_text,
    name_list,
    signatures,
    tree,
)
from firmware.decks.formats.decoding import decode
from firmware.decks.formats.markers import strip_shared_markers, without_chat_prefixes
from firmware.decks.formats.rows import SourceTable, TableKind
from firmware.text.language import _
from game.cards import Card, name_key

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a list copied from a chat
_MOST_TRIES = 2 * limits.MAX_OFFERS
_NAMES_SHOWN = 5

Source = Callable[[Reading, list[str]], list[SourceTable]]  # a parsed file: gives its tables


def parse_deck(data: bytes, filename: str, reading: Reading) -> DeckFile:
    """In this process, with no limit on memory: the product calls it through the importer."""
    notes: list[str] = []
    try:
        source = _source(data, PurePath(filename).suffix.lower(), reading, notes)
        try:
            return _deck(source, reading, notes)
        except Unsure as doubt:
            readings = doubt.readings
        offers = _offers(source, readings)
        if len(offers) == 1:
            return _deck(source, offers[0].reading, notes)
    except Fault as fault:
        where = f"{filename}, {fault.place}" if fault.place else filename
        raise DeckError(printable(f"{where}: {fault.cause}")) from None
    question = _("this can be read in several ways; choose one")
    raise Ambiguous(printable(f"{filename}: {question}"), offers)


def _deck(source: Source, reading: Reading, notes_so_far: list[str]) -> DeckFile:
    if not re.fullmatch("[0-9]{0,9}", reading.skip_rows):
        raise Fault(_("{text} is not a number of rows", text=quoted(reading.skip_rows)))
    notes = list(notes_so_far)
    tables = source(reading, notes)
    reading = reading._replace(separator=directives.separator_named(reading.separator))
    cards, duplicates = _merge(
        card for table in tables for card in choosing.cards(table, reading, notes)
    )
    return DeckFile(cards, duplicates, tuple(map(printable, dict.fromkeys(notes))))


def _offers(source: Source, readings: list[Reading]) -> tuple[Offer, ...]:
    """The readings that work and differ. A fault in the likeliest is not hidden by a lone other."""
    outcomes = islice(_tried(source, readings), _MOST_TRIES)
    offers: dict[int, Offer] = {}
    fault = None
    for outcome in outcomes:
        if not isinstance(outcome, Fault):
            offers.setdefault(*outcome)
        elif not (offers or fault):
            fault = outcome
        if len(offers) == limits.MAX_OFFERS:
            break
    if fault and len(offers) < 2:
        raise fault
    return tuple(offers.values())


def _tried(source: Source, readings: list[Reading]) -> Iterator[tuple[int, Offer] | Fault]:
    """Each reading's offer, with a hash of its names: eight whole decks would not fit in memory."""
    for reading in readings:
        further: list[Reading] = []
        outcome: tuple[int, Offer] | Fault
        try:
            names = [card.name for card in _deck(source, reading, []).cards]
            first = tuple(names[:_NAMES_SHOWN])
            outcome = hash(frozenset(names)), Offer(reading, len(names), first)
        except Fault as fault:
            outcome = Fault(fault.cause, fault.place)  # without the frames, which hold the rows
        except Unsure as doubt:
            further = doubt.readings
        yield from _tried(source, further) if further else [outcome]


def _source(data: bytes, suffix: str, reading: Reading, notes: list[str]) -> Source:
    """The content decides the format where it can, because files are often misnamed."""
    if cause := signatures.why_not_a_deck(data):
        raise Fault(cause)
    if len(data) > limits.MAX_FILE_BYTES:
        limit = limits.MAX_FILE_BYTES // limits.MEGABYTE
        raise Fault(_("the content is over the limit of {limit} MB; split the file", limit=limit))
    # Each of the three libraries below is slow to load, and most files need none of them.
    if signatures.is_workbook(data):
        from firmware.decks.formats import workbook

        sheets = workbook.sheets(data, notes)
        return partial(workbook.with_cards, sheets)

    text = _CODE_FENCE.sub("", decode(data, reading.encoding, notes))
    may_be_a_tree = text.strip() and not reading.separator
    if may_be_a_tree and signatures.is_json(text, suffix):
        return partial(_from_values, json_text.parse(text))
    if may_be_a_tree and signatures.is_yaml(text, suffix):
        from firmware.decks.formats import yaml_text

        return partial(_from_values, yaml_text.parse(text))
    text = without_chat_prefixes(text)
    if signatures.is_markdown(text, suffix):
        from firmware.decks.formats import markdown

        tables = markdown.sheets(text, notes)
        return lambda _way, _notes: tables
    return partial(_from_text, text, suffix in signatures.TABLES)


def _from_values(
    values: list[json_text.Value], reading: Reading, _notes: list[str]
) -> list[SourceTable]:
    return tree.tables(values, reading.name_field)


def _from_text(
    text: str, named_as_table: bool, reading: Reading, notes: list[str]
) -> list[SourceTable]:
    """Delimited text is split into cells here. Any other is left in lines, to be split later."""
    said, text = directives.take(text)
    separator = directives.separator_named(reading.separator) or said.separator
    if reading.separator and separator != "none" and separator not in text:
        notes.append(_("no line has {text} in it", text=quoted(reading.separator)))
    if separator.isspace() or separator == said.separator not in delimited.DELIMITERS:
        text, separator = text.replace(separator, "\t"), "\t"  # a tidied line loses its spaces
    separator = separator or delimited.find_delimiter(text, named_as_table=named_as_table) or ""
    if separator in (*delimited.DELIMITERS, delimited.ONE_COLUMN):
        is_prose = separator in ",;" and not named_as_table
        kind = TableKind.PROSE if is_prose else TableKind.CELLS
        table = SourceTable(delimited.rows(text, separator), kind)
    elif not (separator or reading.name_field) and name_list.has_spaced_columns(text):
        raise Unsure([reading._replace(separator=mark) for mark in ("   ", "none")])
    else:
        table = SourceTable(name_list.lines(text))
    return [said.applied(table._replace(kind=TableKind.PAIRS) if said.is_anki else table)]


def _merge(cards: Iterable[Card]) -> tuple[tuple[Card, ...], int]:
    """The first card of each name stands; later ones only fill in its blanks."""
    merged: dict[str, Card] = {}
    duplicates = 0
    entries = list(capped(cards))
    names = strip_shared_markers([entry.name for entry in entries])
    for name, entry in zip(names, entries, strict=True):
        card, key = Card(name, *entry[1:]), name_key(name)
        if first := merged.get(key):
            duplicates += 1
            card = first._replace(
                description=first.description or card.description,
                category=first.category or card.category,
            )
        merged[key] = card
        if len(merged) > limits.MAX_CARDS:
            raise Fault(_("more than {limit} cards; split the file", limit=f"{limits.MAX_CARDS:,}"))
    if not merged:
        raise Fault(_("there are no cards in this file"))
    return tuple(merged.values()), duplicates
