"""The rows of a CSV or TSV file as people save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

from cypher.errors import InputError
from loader.sources import members, reading

#: A row's first line, and its cells with the space around them trimmed.
Row = tuple[int, list[str]]

MAX_CELL_CHARACTERS = 50_000_000
# How far down a header or the delimiter is looked for.
HEAD_ROWS = 30
_DELIMITERS = "\t;,|"


def read_rows(path: Path) -> Iterator[Row]:
    """Every row that holds something. The delimiter is found from the first rows."""
    with reading(path):
        for _, stream in members(path):
            yield from delimited_rows(stream, path)


def delimited_rows(stream: IO[bytes], path: Path) -> Iterator[Row]:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    head = list(islice(text, HEAD_ROWS))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):
        delimiter, head[0] = declared[1], ""
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(head, candidate))
    reader = csv.reader(chain(head, text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check the quotation marks there.") from error


def heading(cell: str) -> str:
    """A column's name with case and punctuation ignored."""
    return re.sub(r"[\W_]+", "", cell.casefold())


def below_title(rows: Iterable[Row]) -> Iterator[Row]:
    """Leave out the one-cell lines of prose that stand above a wider table."""
    rows = iter(rows)
    head = list(islice(rows, HEAD_ROWS))
    for place, (_, cells) in enumerate(head):
        if sum(map(bool, cells)) > 1 and not cells[0].startswith("#"):
            return chain(head[place:], rows)
    return chain(head, rows)


def _regularity(lines: list[str], delimiter: str) -> int:
    """How many rows share the commonest width above one."""
    widths = Counter(len(cells) for cells in csv.reader(lines, delimiter=delimiter) if len(cells) > 1)
    return max(widths.values(), default=0)
