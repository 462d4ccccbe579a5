"""Documents from a table: a row each, with one or more columns of text."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from cypher.errors import InputError
from loader.rows import HEAD_ROWS, Row, delimited_rows, heading
from wsd.documents import Document, in_sections
from wsd.formats.records import Source, Text, decoded, parsed

# Patterns for a column's `heading`, the best first. They cover the exports of the usual databases and screening tools.
_TEXT = ("text",)
_TITLE = ("titles?", "(article|primary|document)title|ti")
_ABSTRACT = ("abstracts?", "abstract(note|text)|ab")
_OTHER_TEXT = ("sentences?|notes?|body|content",)
_ID = ("id", "key|(record|doc|document|ref)(id|number)", "pmid|pubmedid")
_FENCE = re.compile(r"(`{3,}|~{3,}) ?\w{0,10}")
_LONGEST_NAME = 200
_TITLE_LINES = 6


class Columns(NamedTuple):
    """A table's header, and the places of its texts and its id."""

    names: tuple[str, ...]
    texts: tuple[int, ...]
    id: int | None

    def document(self, cells: list[str]) -> Document:
        if any(cells[len(self.names) :]):
            raise InputError("there are more cells than columns. Put quotes round the cell that was split.")
        decoded("".join(cells))
        cells = cells + [""] * (len(self.names) - len(cells))
        parts = [(self.names[place], cells[place], 0) for place in self.texts]
        id = None if self.id is None else cells[self.id] or None
        return in_sections(parts, id, cells=tuple(zip(self.names, cells, strict=False)))


def find_columns(header: Sequence[str], texts: Sequence[str] = (), id: str | None = None) -> Columns | None:
    """None unless the header has the columns that were asked for, or with none asked for, a usual one."""
    headings = [heading(cell[:_LONGEST_NAME]) for cell in header]

    def usual(patterns: Iterable[str]) -> list[int]:
        return [at for pattern in patterns for at, it in enumerate(headings) if re.fullmatch(pattern, it)][:1]

    def named(name: str) -> list[int]:
        return [header.index(name)] if name in header else usual([re.escape(heading(name[:_LONGEST_NAME]) or name)])

    if not all(map(named, [*texts, id] if id else texts)):
        return None
    places = [at for name in texts for at in named(name)]
    places = places or usual(_TITLE) + usual(_ABSTRACT) + usual(_TEXT) or usual(_OTHER_TEXT)
    ids = named(id) if id else usual(_ID)
    return Columns(distinct_names(header), tuple(dict.fromkeys(places)), ids[0] if ids else None) if places else None


def distinct_names(header: Sequence[str]) -> tuple[str, ...]:
    """A column with no name, or an earlier one's, is told apart by its number."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'}_{number}"
        names[name] = None
    return tuple(names)


def begins_with_header(head: str) -> bool:
    """Whether one of the first lines names two usual columns. Prose has a space after its commas."""
    lines = (line for line in head.split("\n")[:_TITLE_LINES] if not re.search("[,;] ", line) or "\t" in line)
    return any(_merit(find_columns(re.split("[\t,;]", line))) > 1 for line in lines)


def delimited_source(text: Text, texts: Sequence[str], id: str | None) -> Source:
    rows = delimited_rows(text.lines(), text.name, lambda cells: _merit(find_columns(cells, texts, id)))
    return table_source([rows], text.name, texts, id)


def table_source(tables: Iterable[Iterable[Row]], name: str, texts: Sequence[str], id: str | None) -> Source:
    """The first of the tables that has a header."""
    for rows in map(iter, tables):
        head = list(islice(rows, HEAD_ROWS))
        found = [find_columns(cells, texts, id) for _, cells in head]
        if columns := max(found, key=_merit, default=None):
            at = found.index(columns)
            line, header = head[at]
            parsed(name, decoded, (line, "".join(header)))
            below = (row for row in chain(head[at + 1 :], rows) if _is_record(row[1], header))
            return Source(name, columns.document, below, columns.names, len(columns.texts) > 1)
    if not texts and not id:
        raise InputError(f"{name} has no column named title, abstract or text. Name the one to read: --text-column.")
    wanted = [*(map(repr, texts) if texts else ["a title, an abstract or a text"]), *([repr(id)] if id else [])]
    raise InputError(f"{name} has no header with {' and '.join(wanted)}. Check the columns' names.")


def _is_record(cells: list[str], header: list[str]) -> bool:
    """Exports that were joined end to end repeat their header, and a table copied from Markdown ends in a fence."""
    if _FENCE.fullmatch(cells[0]) and not any(cells[1:]):
        return False
    return cells != header or len(header) == 1


def _merit(columns: Columns | None) -> int:
    """A line above the table may read "Title", so the row that names most columns is the header."""
    return len(columns.texts) + (columns.id is not None) if columns else 0
