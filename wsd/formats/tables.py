"""Rows as an aligned table, CSV, TSV or JSON. Users' text stays text in a terminal and a spreadsheet."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from types import NoneType
from typing import Any, BinaryIO, TypeVar

import msgspec

TABLE_FORMATS = ("table", "tsv", "csv", "json")

T = TypeVar("T")
Rows = Iterable[Sequence[object]]
Column = Sequence[Any]

# With more rows in hand than this, Python's garbage collector doubles the time.
_ROWS_AT_ONCE = 500
_ROWS_ALIGNED_AT_ONCE = 2_000
_CELLS_AT_ONCE = 200_000
_WIDEST_PADDING = 60
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_FORMULA_STARTS = "=+-@\t\r\n"
_AT_A_FORMULA = re.compile(f"\0[{re.escape(_FORMULA_STARTS)}]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
# Neo4j's dates and durations have no JSON form but their text.
_json = msgspec.json.Encoder(enc_hook=str).encode


def write_rows(header: Sequence[str], rows: Rows, format: str, stream: BinaryIO) -> None:
    """NaN and None are undefined: empty cells, or null."""
    size = _ROWS_ALIGNED_AT_ONCE if format == "table" else min(_ROWS_AT_ONCE, 1 + _CELLS_AT_ONCE // (len(header) or 1))
    batches = in_batches(rows, size)
    if format == "json":
        _write_json(header, batches, stream)
    elif format == "table":
        _write_aligned(header, batches, stream)
    else:
        _write_delimited(header, batches, "\t" if format == "tsv" else ",", stream)


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if text and text[0] in _FORMULA_STARTS and not _NUMBER.fullmatch(text) else text


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _write_json(header: Sequence[str], batches: Iterator[Rows], stream: BinaryIO) -> None:
    opening = b"["
    for batch in batches:
        stream.write(opening + _json([dict(zip(header, row, strict=True)) for row in batch])[1:-1])
        opening = b","
    stream.write(b"[]\n" if opening == b"[" else b"]\n")


def _write_aligned(header: Sequence[str], batches: Iterator[Rows], stream: BinaryIO) -> None:
    widths, titles = [0] * len(header), [[printable(name)] for name in header]
    for batch in chain([next(batches, [])], batches):
        columns = [
            [*title, *_shown(column)] for title, column in zip_longest(titles, zip_longest(*batch), fillvalue=())
        ]
        widths = [min(_WIDEST_PADDING, max(old, *map(len, cells))) for old, cells in zip(widths, columns, strict=True)]
        padded = (map(str.ljust, cells, repeat(width)) for cells, width in zip(columns, widths, strict=True))
        _write_lines(map(str.rstrip, map("  ".join, zip(*padded, strict=True))), stream)
        titles = []


def _shown(column: Column) -> Iterable[str]:
    if set(map(type, column)) == {str} and "".join(column).isprintable():
        return column
    return [("" if math.isnan(it) else f"{it:.4f}") if isinstance(it, float) else printable(_text(it)) for it in column]


def _write_delimited(header: Sequence[str], batches: Iterator[Rows], delimiter: str, stream: BinaryIO) -> None:
    # The header waits for the first rows, so that input which is refused at once leaves no output.
    for batch in filter(None, chain([[header], next(batches, [])], batches)):
        columns = [_cells(column, delimiter) for column in zip_longest(*batch)]
        if len(columns) == 1:  # An empty line would be no row.
            columns = [[cell or '""' for cell in columns[0]]]
        _write_lines(map(delimiter.join, zip(*columns, strict=True)), stream)


def _cells(column: Column, delimiter: str) -> Sequence[str]:
    """Looking at a whole column first spares nearly every cell a call in Python."""
    kinds = set(map(type, column))
    if kinds <= {int, float, NoneType}:
        numbers = _json(column).decode()[1:-1]
        # JSON has null for the infinities too.
        if "null" not in numbers or {math.inf, -math.inf}.isdisjoint(column):
            return numbers.replace("null", "").split(",")
    if not kinds <= {str, NoneType}:
        return [_text(it) if isinstance(it, int | float) else _quoted(inert(_text(it)), delimiter) for it in column]
    texts = [text or "" for text in column] if NoneType in kinds else column
    joined = "\0" + "\0".join(texts)
    if _AT_A_FORMULA.search(joined):
        texts = list(map(inert, texts))
    return [_quoted(text, delimiter) for text in texts] if _quoted(joined, delimiter) != joined else texts


def _quoted(text: str, delimiter: str) -> str:
    is_plain = not ('"' in text or delimiter in text or "\n" in text or "\r" in text)
    return text if is_plain else '"' + text.replace('"', '""') + '"'


def _text(value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return " | ".join(value)
    if isinstance(value, list | tuple | dict):
        return _json(value).decode()
    return "" if value is None or value != value else str(value)


def _write_lines(lines: Iterable[str], stream: BinaryIO) -> None:
    stream.write("\n".join([*lines, ""]).encode())
