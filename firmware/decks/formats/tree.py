"""JSON or YAML to rows: one for each object or name, however deeply it is wrapped."""

from types import UnionType

from firmware.decks import limits
from firmware.decks.errors import Fault
from firmware.decks.fields import find_fields, too_many_entries
from firmware.decks.formats.json_text import Value
from firmware.decks.formats.rows import SourceRow, SourceTable, TableKind, at_card
from firmware.decks.formats.separators import listed
from firmware.decks.tidying import visible
from firmware.decks.vocabulary import (
    CARD_LISTS,
    CATEGORY_LISTS,
    DETAIL_LISTS,
    FORBIDDEN_LIST,
    OWN_NAMES,
    TITLES,
    TOPICS,
    label_key,
)
from firmware.text.language import _

Object = dict[str, Value]
_MOST_KEYS = 32  # beyond the fields of a card


def tables(values: list[Value], name_field: str) -> list[SourceTable]:
    """`values` are the file's documents: one, or one a line in JSON Lines."""
    root = values[0] if len(values) == 1 else values
    walk = _Walk(name_field)
    if isinstance(root, dict):
        walk.in_wrapper(root, "")
    elif isinstance(root, list):
        walk.in_list(root, "")
    else:
        raise walk.fault()
    return walk.tables()


class _Walk:
    """One pass through a JSON or YAML document, which gathers its rows."""

    def __init__(self, name_field: str) -> None:
        self._name_field = name_field
        self._chosen = label_key(name_field) or "\0"  # which no key matches
        self._name_label = "name"
        self._has_categories = False
        self._card_lists = set(CARD_LISTS)
        self._columns: dict[str, int] = {}
        self._lists: dict[str, None] = {}
        self._objects: list[SourceRow] = []
        self._pairs: list[SourceRow] = []
        self._arrays: list[SourceRow] = []

    def tables(self) -> list[SourceTable]:
        labels = tuple(self._name_label if key == "name" else key for key in self._columns)
        objects = [SourceRow(0, labels), *self._objects] if self._objects else []
        found = (
            SourceTable(
                objects,
                TableKind.OBJECTS,
                has_categories=self._has_categories,
                lists=tuple(self._lists),
            ),
            SourceTable(self._pairs, TableKind.PAIRS),
            SourceTable(self._arrays),
        )
        return [table for table in found if table.rows]

    def fault(self) -> Fault:
        return Fault(_("expected a list of names or of cards"), at_card(len(self._objects) + 1))

    def in_list(self, items: list[Value], head: str) -> None:
        pairs = dict(next(iter(i.items())) for i in items if isinstance(i, dict) and len(i) == 1)
        if len(items) == len(pairs) > 1 and not self._fields(pairs):
            self.in_wrapper(pairs, head)  # as YAML's "- term: definition"
        elif items and all(map(_is_words, items)):
            for item in items:
                _add_cells(self._arrays, item if isinstance(item, list) else [])
        else:
            has_names = any(isinstance(item, str) for item in items)
            for item in map(_rejoined, items) if has_names else items:
                if isinstance(item, dict):
                    self._in_object(item, head)
                elif isinstance(item, str | None):
                    self._add({"name": item}, head)
                else:
                    raise self.fault()

    def in_wrapper(self, wrapper: Object, head: str) -> None:
        wrapper = {key: _as_list(key, value) for key, value in wrapper.items()}
        fields = self._fields(wrapper)
        if isinstance(category := wrapper.get(fields.get("category", "")), str):
            head = category
        keys = self._known_holders(wrapper)
        # Nothing but lists of words, under keys such as "People" and "Places", or "Pelé".
        are_lists = len(wrapper) > 1 and all(map(_is_words, wrapper.values()))
        if are_lists and (TOPICS - {self._chosen}).issuperset(map(label_key, keys)):
            keys = [key for key in wrapper if label_key(key) not in DETAIL_LISTS]
        if not keys and "name" not in fields:
            keys = _holders(wrapper, list | dict)
        keys = keys or _holders(wrapper, list)
        for key in keys:
            inner = wrapper[key]
            is_named = len(keys) > 1 and label_key(key) not in CARD_LISTS - TOPICS
            if isinstance(inner, list):
                if label_key(key) in CATEGORY_LISTS:
                    self._learn_card_lists(inner)
                self.in_list(inner, key if is_named else head)
            elif isinstance(inner, dict) and is_named:
                self._in_object(inner, head, key)
            elif isinstance(inner, dict):
                self.in_wrapper(inner, head)
        if not keys and (fields or len(wrapper) < 2):
            self._add(wrapper, head)
        elif not keys:  # as {"term": "definition", ...}
            for key, value in wrapper.items():
                _add_cells(self._pairs, [key, value])

    def _in_object(self, item: Object, head: str, key: str = "") -> None:
        """An object in a list, or under a key of its own, is a card or a category of cards."""
        fields = self._fields(item)
        name = item.get(fields.get("name", ""))
        holders = _holders(item, list | dict)
        has_text = any(isinstance(value, str) for value in item.values())
        if self._known_holders(item):
            self._has_categories = True
            self.in_wrapper(item, name if isinstance(name, str) else key or head)
        elif "name" not in fields and holders and (not has_text or list(fields) == ["category"]):
            self.in_wrapper(item, key or head)
        elif "name" not in fields and key and not key.isdigit():
            self._add({"name": key} | item, head)
        else:
            if "name" not in fields or label_key(fields["name"]) in OWN_NAMES | TITLES:
                lists = [each for each in _holders(item, list) if not find_fields((each,))]
                self._lists |= dict.fromkeys(lists[: _MOST_KEYS - len(self._lists)])
            self._add(item, head)

    def _add(self, item: Object, head: str) -> None:
        """A row, with each of a card's fields in one column, whatever this object calls it."""
        fields = {key: field for field, key in self._fields(item).items()}
        cells: dict[str, str] = {}
        for key, value in item.items():
            has_room = key in self._columns or len(self._columns) + len(cells) < _MOST_KEYS
            if key in fields:
                cells[fields[key]] = self._text(fields[key], value)
            elif isinstance(value, str) and key not in ("name", *fields.values()) and has_room:
                cells[key] = visible(value)
        if any(cells.values()):
            for key in cells:
                self._columns.setdefault(key, len(self._columns))
            row = tuple(cells.get(key, "") for key in self._columns)
            self._objects.append(SourceRow(len(self._objects) + 1, row, visible(head)))
        if len(self._objects) > limits.MAX_ENTRIES:
            raise too_many_entries()

    def _text(self, field: str, value: Value) -> str:
        if isinstance(value, list) and field in ("description", "category"):
            return (", " if field == "category" else " ").join(self._text(field, v) for v in value)
        if not isinstance(value, str | None):
            raise self.fault()
        return visible(value or "")

    def _fields(self, item: Object) -> dict[str, str]:
        """The key of each field."""
        holders = set(self._known_holders(item))
        keys = tuple(key for key in item if key not in holders)
        if self._chosen in map(label_key, item):
            self._name_label = self._name_field
        fields = {field: keys[n] for field, n in find_fields(keys, self._name_field).items()}
        text = next((key for key in keys if label_key(key) == "text"), "")
        if text and "name" not in fields and not holders:
            return {field: key for field, key in fields.items() if key != text} | {"name": text}
        return fields

    def _known_holders(self, item: Object) -> list[str]:
        holders = {key: value for key, value in item.items() if isinstance(value, list | dict)}
        if chosen := [key for key in item if label_key(key) == self._chosen]:
            if chosen[0] in holders:
                return chosen
            holders = {key: value for key, value in holders.items() if not _is_words(value)}
        # Beside a list of cards, or as plain strings, "categories" are only labels.
        return [key for key in holders if label_key(key) in self._card_lists] or [
            key
            for key, value in holders.items()
            if label_key(key) in CATEGORY_LISTS and not _is_words(value)
        ]

    def _learn_card_lists(self, categories: list[Value]) -> None:
        """A category's list holds its cards, whatever it is called."""
        self._has_categories = True
        for item in categories:
            if isinstance(item, dict) and not self._known_holders(item):
                self._card_lists.update(map(label_key, _holders(item, list)))


def _add_cells(rows: list[SourceRow], values: list[Value]) -> None:
    cells = tuple(visible(value) if isinstance(value, str) else "" for value in values)
    if any(cells):
        rows.append(SourceRow(len(rows) + 1, cells))


def _as_list(key: str, value: Value) -> Value:
    """Splits names that are run together, as in {"words": "Cher, Zorro, Goya"}."""
    names = listed([value]) if isinstance(value, str) and label_key(key) in CARD_LISTS else ()
    return list(names) if len(names) > 2 else value


def _rejoined(item: Value) -> Value:
    """YAML takes the name in "- Alien: Covenant" for a key and its value."""
    if isinstance(item, dict) and len(item) == 1 and not find_fields(tuple(item)):
        ((key, value),) = item.items()
        return f"{key}: {value}" if isinstance(value, str) else item
    return item


def _is_words(value: Value) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _holders(item: Object, kind: type | UnionType) -> list[str]:
    return [
        key
        for key, value in item.items()
        if isinstance(value, kind)
        and label_key(key) not in DETAIL_LISTS
        and not FORBIDDEN_LIST.search(label_key(key))
    ]
