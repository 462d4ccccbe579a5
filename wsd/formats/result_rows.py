"""Results as rows, one for each mention or for each document and target, followed by the user's own columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from loader.rows import heading
from wsd.formats.contexts import marked_context
from wsd.formats.places import on_one_line, placed
from wsd.results import Result
from wsd.review import Review, reviews

NUMBER_TYPES = {"start": "int64", "end": "int64", "mentions": "int64", "confidence": "float64"}
Row = tuple[object, ...]
Cells = tuple[str | None, ...]


@dataclass(frozen=True)
class RowLayout:
    per: str = "mention"
    #: Whether a column says in which of the input's columns the offsets count.
    has_fields: bool = False
    #: Whether rows can be corrected: they show the context, and repeat the answer so that an edit can be told.
    has_context: bool = False
    own_columns: tuple[str, ...] = ()

    @property
    def result_columns(self) -> tuple[str, ...]:
        if self.per == "document":
            return Review._fields
        middle = ("start", "end", "text", "concept", "name", "confidence", "reason")
        return ("id", *["field"] * self.has_fields, *middle, *["context", "proposed"] * self.has_context)

    @property
    def header(self) -> list[str]:
        """A column of the user's gives way to one of the results' that a reader could take it for."""
        names = list(self.result_columns)
        for name in self.own_columns:
            if heading(name) in self.result_columns:
                while name in names or name in self.own_columns:
                    name = f"input_{name}"
            names.append(name)
        return names

    def rows(self, results: Iterable[Result]) -> Iterator[Row]:
        """The result columns alone."""
        return chain.from_iterable(map(self._rows, results))

    def rows_and_cells(self, results: Iterable[Result]) -> tuple[list[Row], list[Cells], list[int]]:
        """The rows; each document's own cells, which are costly to repeat; and how many rows each document has."""
        rows: list[Row] = []
        cells, counts = [], []
        for result in results:
            if some := list(self._rows(result)):
                rows += some
                cells.append(tuple(map(dict(result.document.cells).get, self.own_columns)))
                counts.append(len(some))
        return rows, cells, counts

    def _rows(self, result: Result) -> Iterator[Row]:
        return reviews(result) if self.per == "document" else self._mention_rows(result)

    def _mention_rows(self, result: Result) -> Iterator[Row]:
        id, text = result.id, on_one_line(result.document.text) if self.has_context else ""
        for found, it in zip(result.mentions, placed(result), strict=True):
            row: Row = (it.start, it.end, it.text, it.concept, it.name, it.confidence, it.reason)
            if self.has_context:
                row += (marked_context(text, found.start, found.end), it.concept and f"{it.concept}: {it.name}")
            yield (id, getattr(it, "field", None), *row) if self.has_fields else (id, *row)
