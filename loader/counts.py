"""Tables of how often concepts occur."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cypher.errors import InputError
from loader.rows import HEAD_ROWS, Row, below_title, heading, read_rows

_COUNT_HEADINGS = re.compile(r"n|n.*pmids|.*counts?|freq.*|occurrences|citations|total")
_SETTING = re.compile(r"(SAB|RELA?|N|SMOOTH)\w* ?:")
# Thousands separators are taken only where they cannot be a decimal mark.
_GROUPED = re.compile(r"\d{1,3}([,\s'’]\d{3})+|\d{1,3}(\.\d{3}){2,}")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_PLAIN = re.compile(r"\d+([.,]\d+)?([eE][+-]?\d{1,2})?")


class Count(NamedTuple):
    concept: str
    times: float


def read_counts(path: Path) -> tuple[list[Count], bool]:
    """Also whether they are probabilities that are propagated already, as in an icpropagation file."""
    rows = list(read_rows(path))
    settings = [row for row in rows[:HEAD_ROWS] if _SETTING.match(row[1][0])]
    counts = list(_counts(below_title(rows[len(settings) :]), path))
    if counts and heading(counts[-1].concept) in ("total", "grandtotal", "sum"):
        counts.pop()
    values = [count.times for count in counts]
    return counts, bool(settings) and max(values, default=0) <= 1 and any(0 < value < 1 for value in values)


def _counts(rows: Iterator[Row], path: Path) -> Iterator[Count]:
    """The concept is the first column. The count is the column named so, else the last."""
    if (first := next(rows, None)) is None:
        raise InputError(f"{path} is empty. Give a table of concepts and their counts.")
    filled = [column for column, cell in enumerate(first[1]) if cell]
    named = [column for column in filled if _COUNT_HEADINGS.fullmatch(heading(first[1][column]))]
    count_at = named[0] if named else filled[-1]
    concept_at = next((column for column in filled if column != count_at), None)
    if concept_at is None:
        raise InputError(f"{path} has one column. Give a concept and its count on each line.")
    is_header = bool(named) or first[1][count_at][0].isalpha()
    for line, cells in rows if is_header else chain([first], rows):
        if len(cells) <= max(concept_at, count_at):
            raise InputError(f"{path}, line {line}: there is no count. Is the file cut short?")
        yield Count(cells[concept_at], _number(cells[count_at], path, line))


def _number(cell: str, path: Path, line: int) -> float:
    if _GROUPED.fullmatch(cell):
        return float(re.sub(r"\D", "", cell))
    if _PLAIN.fullmatch(cell) and not _AMBIGUOUS.fullmatch(cell):
        return float(cell.replace(",", "."))
    raise InputError(f"{path}, line {line}: {cell[:30]!r} is not a plain count. Write it like 1234.")
