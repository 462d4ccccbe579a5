"""Rows as an aligned table, CSV, TSV or JSON. Users' text stays text in a terminal and a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import BinaryIO

import msgspec

TABLE_FORMATS = ("table", "tsv", "csv", "json")

_ROWS_AT_ONCE = 2_000
_WIDEST_PADDING = 60
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
# Neo4j's dates and durations have no JSON form but their text.
_json = msgspec.json.Encoder(enc_hook=str).encode


def write_rows(header: Sequence[str], rows: Iterable[Sequence[object]], format: str, stream: BinaryIO) -> None:
    """NaN and None are undefined: empty cells, or null."""
    if format == "json":
        stream.write(_json([dict(zip(header, row, strict=True)) for row in rows]) + b"\n")
    elif format == "table":
        _write_aligned(header, rows, stream)
    else:
        _write_delimited(header, rows, "\t" if format == "tsv" else ",", stream)


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(text) else text


def _write_aligned(header: Sequence[str], rows: Iterable[Sequence[object]], stream: BinaryIO) -> None:
    remaining, widths = iter(rows), [0] * len(header)
    lines = [[printable(name) for name in header]]
    while lines := lines + [[_shown(value) for value in row] for row in islice(remaining, _ROWS_AT_ONCE)]:
        widths = [min(_WIDEST_PADDING, max(old, *map(len, cells))) for old, *cells in zip(widths, *lines, strict=True)]
        text = "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in lines)
        stream.write(text.encode())
        lines = []


def _shown(value: object) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.4f}"
    return printable(_text(value))


def _text(value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return " | ".join(value)
    if isinstance(value, list | tuple | dict):
        return _json(value).decode()
    return "" if value is None else str(value)


def _cell(value: object) -> object:
    if type(value) is str:
        return inert(value)
    if isinstance(value, int | float):
        return value if value == value else ""
    return inert(_text(value))


def _write_delimited(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str, stream: BinaryIO) -> None:
    remaining = iter(rows)
    some = [header, *islice(remaining, _ROWS_AT_ONCE)]
    while some:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([map(_cell, row) for row in some])
        stream.write(text.getvalue().encode())
        some = list(islice(remaining, _ROWS_AT_ONCE))
