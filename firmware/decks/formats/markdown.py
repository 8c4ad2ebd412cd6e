"""Markdown: its tables or, if it has none, its lines without their markup."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from firmware.decks.formats.rows import SourceRow, SourceTable, TableKind
from firmware.decks.tidying import visible

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_STAR_IN_A_WORD = re.compile(r"(?<=\w)\*(?=\w)")  # M*A*S*H
_WIKI_LINK = re.compile(r"\[\[([^\[\]]+)\]\]")


def sheets(text: str, notes: list[str]) -> list[SourceTable]:
    text = _STAR_IN_A_WORD.sub(r"\\*", _WIKI_LINK.sub(r"\1", text))
    root = SyntaxTreeNode(_PARSER.parse(text))
    has_list = any(node.type.endswith("_list") for node in root.children)
    marker = "# " if has_list else ""
    lines = SourceTable([row for node in root.children for row in _lines(node, marker)])
    tables = [_table(node) for node in root.walk() if node.type == "table"]
    if tables:
        lines.note_skipped(lines.rows, notes)
    return tables or [lines]


def _table(table: SyntaxTreeNode) -> SourceTable:
    rows = [
        SourceRow(_line_of(row), tuple(visible(_text(cell)) for cell in row.children))
        for part in table.children
        for row in part.children
    ]
    kind = TableKind.HEADED if rows[0].filled else TableKind.CELLS
    return SourceTable([row for row in rows if row.filled], kind)


def _lines(node: SyntaxTreeNode, marker: str) -> Iterator[SourceRow]:
    """Marked as in plain text. Prose beside a list, or an item above one, is a heading."""
    if node.type == "inline":
        for number, line in enumerate(map(visible, _text(node).split("\n")), _line_of(node)):
            if line:
                yield SourceRow(number, (marker + line,))
    elif node.type != "table":
        inner = {"heading": "# ", "list_item": "- "}.get(node.type, marker)
        for child, after in pairwise([*node.children, node]):
            heads_a_list = after is not node and after.type.endswith("_list")
            yield from _lines(child, "# " if heads_a_list else inner)


def _text(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    if node.type.endswith("break"):
        return "\n"
    return "" if node.type == "image" else "".join(map(_text, node.children))


def _line_of(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0
