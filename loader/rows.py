"""The rows of a CSV, TSV or xlsx file as people save it."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import IO

from cypher.errors import InputError
from loader.sources import members, reading, unzipping

#: A row's first line, and its cells with the space around them trimmed.
Row = tuple[int, list[str]]

MAX_CELL_CHARACTERS = 50_000_000
# A workbook is read whole.
MAX_WORKBOOK_BYTES = 1_000_000_000
# How far down a header or the delimiter is looked for.
HEAD_ROWS = 30
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITERS = "\t;,|"
_NO_DELIMITER = "\x1f"
# Most programs write tab-separated text with no quoting, so a cell may read: "Long COVID" in children.
_BEGINS_WITH_A_QUOTATION = re.compile(r'(?<![^\t])"[^"\t\r\n]+"[^"\t\r\n][^\t\r\n]*')


def read_rows(path: Path) -> Iterator[Row]:
    """Every row that holds something. The delimiter is found from the first rows."""
    with reading(path):
        for name, stream in members(path):
            if name.lower().endswith(SPREADSHEETS):
                yield from next(filter(None, sheets(stream, path)), [])
            else:
                yield from delimited_rows(io.TextIOWrapper(stream, "utf-8-sig", newline=""), path)


def delimited_rows(
    text: Iterator[str], path: Path | str, as_header: Callable[[list[str]], int] = lambda _: 0
) -> Iterator[Row]:
    """`as_header` says how well some cells would do as the header, which then settles the delimiter."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    head = list(islice(text, HEAD_ROWS))
    lines: Iterable[str] = text
    if sum("<>" in line for line in head) > len(head) / 3:  # UMLS::Similarity's separator
        head, lines = [line.replace("<>", "\t") for line in head], (line.replace("<>", "\t") for line in text)
        delimiter = "\t"
    elif head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):
        delimiter, head[0] = declared[1], ""
    else:
        delimiter = _delimiter(head, as_header)
    lines = chain(head, lines)
    if delimiter == "\t":
        lines = (_BEGINS_WITH_A_QUOTATION.sub(_quoted, line) if '"' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check the quotation marks there.") from error


def sheets(stream: IO[bytes], path: Path | str) -> Iterator[list[Row]]:
    """The rows of each sheet of a workbook."""
    import python_calamine

    def text(cell: object) -> str:
        return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell).strip()

    content = io.BytesIO(stream.read())
    with unzipping():
        packed = zipfile.ZipFile(content).infolist() if zipfile.is_zipfile(content) else []
    if sum(it.file_size for it in packed) > MAX_WORKBOOK_BYTES:
        raise InputError(
            f"{path} unpacks to over {MAX_WORKBOOK_BYTES // 10**6:,} MB. Save it as CSV, which is streamed."
        )
    content.seek(0)
    try:
        book = python_calamine.load_workbook(content)
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield [(line, cells) for line, row in enumerate(rows, 1) if any(cells := list(map(text, row)))]
    except python_calamine.CalamineError as error:
        raise InputError(f"{path} is damaged or is no spreadsheet ({error}). Save it again.") from error


def named_rows(
    path: Path, columns: Mapping[str, str], required: Collection[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header. `columns` gives each field a pattern for its `heading`; absent ones are empty."""
    rows = read_rows(path)
    for _, header in islice(rows, HEAD_ROWS):
        places = {
            name: found[0]
            for name, pattern in columns.items()
            if (found := [place for place, cell in enumerate(header) if re.fullmatch(pattern, heading(cell))])
        }
        if places.keys() >= set(required):
            break
    else:
        raise InputError(f"{path} has no header with the columns {' and '.join(required)}. Add one.")
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: there are more cells than columns. Put quotes round the cell that was split."
            )
        cells += [""] * len(header)
        yield line, {name: cells[places[name]] if name in places else "" for name in columns}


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


def _delimiter(lines: list[str], as_header: Callable[[list[str]], int]) -> str:
    """The one that gives the best and widest header; else the one by which most rows share a width above one."""

    def merits(delimiter: str) -> tuple[int, int, int]:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        header = max(((merit, len(cells)) for cells in rows if (merit := as_header(cells))), default=(0, 0))
        return *header, max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)

    best = max(_DELIMITERS, key=merits)
    # In a table of one column, commas and semicolons are part of the text.
    return _NO_DELIMITER if merits(best)[1] == 1 else best


def _quoted(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'
