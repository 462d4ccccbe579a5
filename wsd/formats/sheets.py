"""Documents from a table: a row each, with one or more columns of text."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from cypher.errors import InputError
from loader.rows import HEAD_ROWS, Row, heading
from wsd.documents import Document, in_sections
from wsd.formats.records import Source, decoded, parsed

# Patterns for a column's `heading`, the best first. They cover the exports of the usual databases and screening tools.
_TEXT = ("text",)
_TITLE = ("titles?", "(article|primary|document)title|ti")
_ABSTRACT = ("abstracts?", "abstract(note|text)|ab")
_OTHER_TEXT = ("sentences?|notes?|body|content",)
_ID = ("id", "key|(record|doc|document|ref)(id|number)", "pmid|pubmedid")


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
    headings = list(map(heading, header))

    def usual(patterns: Iterable[str]) -> list[int]:
        return [at for pattern in patterns for at, it in enumerate(headings) if re.fullmatch(pattern, it)][:1]

    def named(name: str) -> list[int]:
        return [header.index(name)] if name in header else usual([re.escape(heading(name) or name)])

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


def table_source(tables: Iterable[Iterable[Row]], name: str, texts: Sequence[str], id: str | None) -> Source:
    """The first of the tables that has a header."""
    for rows in map(iter, tables):
        head = list(islice(rows, HEAD_ROWS))
        found = [(at, columns) for at, (_, cells) in enumerate(head) if (columns := find_columns(cells, texts, id))]
        if found:
            # A line above the table may read "Title: my review", so the row that names most columns is the header.
            at, columns = max(found, key=lambda it: len(it[1].texts) + (it[1].id is not None))
            line, header = head[at]
            parsed(name, decoded, (line, "".join(header)))
            below = (row for part in (head[at + 1 :], rows) for row in part if row[1] != header)
            return Source(name, columns.document, below, columns.names, len(columns.texts) > 1)
    raise InputError(f"{name} {lacking_columns(texts, id)}")


def lacking_columns(texts: Sequence[str], id: str | None) -> str:
    if texts or id:
        wanted = [*map(repr, texts)] or ["a title, an abstract or a text"]
        return f"has no header with {' and '.join([*wanted, repr(id)] if id else wanted)}. Check the columns' names."
    return "has no column named title, abstract or text. Name the one to read with --text-column."
