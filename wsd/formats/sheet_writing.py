"""Results as the rows of a CSV or TSV file."""

import io
import secrets
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO

from wsd.formats.result_rows import Cells, Row, RowLayout
from wsd.formats.tables import write_rows
from wsd.results import Result

#: A longer cell stands only in its document's first row, or output would grow with the square of a text's length.
LONGEST_REPEATED = 5_000
# A quoted cell may hold a line end, so rows are told apart by a last cell that no input holds.
_ROW_END = secrets.token_hex(16)


def header_line(header: Sequence[str], format: str) -> bytes:
    return _sheet(header, (), format)


def write_sheet_rows(layout: RowLayout, format: str, results: Iterable[Result], stream: BinaryIO) -> None:
    """A document's own cells are encoded once, however many rows it has."""
    if not layout.own_columns:
        stream.write(_without_header(len(layout.result_columns), layout.rows(results), format))
        return
    rows, cells, counts = layout.rows_and_cells(results)
    firsts, laters = _open_lines(cells, format), _open_lines(list(map(_repeated, cells)), format)
    endings: list[bytes] = []
    for first, later, count in zip(firsts, laters, counts, strict=True):
        endings += [first[:-1] + b"\n", *[later[:-1] + b"\n"] * (count - 1)]
    stream.writelines(chain.from_iterable(zip(_open_lines(rows, format), endings, strict=True)))


def _repeated(cells: Cells) -> Cells:
    return tuple(None if cell and len(cell) > LONGEST_REPEATED else cell for cell in cells)


def _open_lines(rows: Sequence[Row], format: str) -> list[bytes]:
    """Each row with a delimiter in place of its line end."""
    if not rows:
        return []
    content = _without_header(len(rows[0]) + 1, ((*row, _ROW_END) for row in rows), format)
    return content.split(f"{_ROW_END}\n".encode())[:-1]


def _without_header(width: int, rows: Iterable[Row], format: str) -> bytes:
    return _sheet(["x"] * width, rows, format).partition(b"\n")[2]


def _sheet(header: Sequence[str], rows: Iterable[Row], format: str) -> bytes:
    buffer = io.BytesIO()
    write_rows(header, rows, format, buffer)
    return buffer.getvalue()
