"""Lists of concept pairs."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cypher.errors import InputError
from cypher.progress import log
from loader.rows import HEAD_ROWS, Row, below_title, heading, read_rows
from wsd.formats.tables import printable

_HEADING = re.compile(
    r"((concept|term|cui|mesh|ui|id|name|word|first|second|left|right|source|target)+[ab12]?(id)?|[abxy]|c[12])"
)
# Below this, importing Arrow costs more than it saves.
_LONG_FILE_BYTES = 2_000_000


class Pairs(NamedTuple):
    #: Kept apart, since a long list repeats them. `firsts` and `seconds` are places among these.
    names: Sequence[str]
    firsts: Sequence[int]
    seconds: Sequence[int]
    lines: Sequence[int]


def read_pairs(path: Path, is_concept: Callable[[str], bool]) -> Pairs:
    """The first two columns, below a header if there is one."""
    rows = below_title(read_rows(path))
    if not (head := list(islice(rows, HEAD_ROWS))):
        return Pairs([], [], [], [])
    top = head[0][1]
    left = next(column for column, cell in enumerate(top) if cell)
    if len(top) >= left + 2 and _is_header((top[left], top[left + 1]), is_concept, path):
        del head[0]
    if head and path.is_file() and path.stat().st_size >= _LONG_FILE_BYTES and (pairs := _at_once(path, head, left)):
        return pairs
    place_of: dict[str, int] = defaultdict(count().__next__)
    firsts, seconds, lines = array("i"), array("i"), array("q")
    for line, cells in chain(head, rows):
        if len(cells) < left + 2:
            raise InputError(f"{path}, line {line}: a pair needs two columns. Separate them by a tab or a comma.")
        firsts.append(place_of[cells[left]])
        seconds.append(place_of[cells[left + 1]])
        lines.append(line)
    return Pairs(list(place_of), firsts, seconds, lines)


def _at_once(path: Path, head: list[Row], left: int) -> Pairs | None:
    """By Arrow, which is four times as quick. None unless each line is a plain pair, and it reads `head` the same."""
    import pyarrow as pa
    from pyarrow import csv

    content, (start, cells) = path.read_bytes().rstrip(b"\r\n"), head[0]
    columns, lines = list(map(str, range(len(cells)))), range(start, content.count(b"\n") + 2)
    wanted = dict.fromkeys(columns[left : left + 2], pa.string())
    reading = csv.ReadOptions(use_threads=False, skip_rows=start - 1, column_names=columns)
    converting = csv.ConvertOptions(column_types=wanted, include_columns=list(wanted))
    for delimiter in "\t,;":
        try:
            table = csv.read_csv(pa.py_buffer(content), reading, csv.ParseOptions(delimiter=delimiter), converting)
        except pa.ArrowInvalid:
            continue
        if table.shape == (len(lines), 2) and len(wanted) == 2:
            coded = pa.chunked_array(table[0].chunks + table[1].chunks).dictionary_encode().combine_chunks()
            names = list(map(str.strip, coded.dictionary.to_pylist()))
            places = memoryview(coded.indices.buffers()[1]).cast("i")
            pairs = Pairs(names, places[: len(lines)], places[len(lines) : len(coded)], lines)
            again = [(line, [names[a], names[b]]) for line, a, b in zip(lines[: len(head)], *pairs[1:3], strict=False)]
            is_plain = all(names) and not re.search(r'["\r\n]', "".join(names))
            return pairs if is_plain and again == [(line, row[left : left + 2]) for line, row in head] else None
    return None


def _is_header(cells: tuple[str, str], is_concept: Callable[[str], bool], path: Path) -> bool:
    if all(_HEADING.fullmatch(heading(cell)) for cell in cells) and not all(map(is_concept, cells)):
        return True
    if any(is_concept(cell) or re.search(r"\d{3}", cell) for cell in cells):
        return False
    log.warning("%s: the first row names no concept, so it is taken as the header.", path)
    return True


def write_scores(rows: Iterable[tuple[str, str, float, str, str]], stream: BinaryIO) -> None:
    """As UMLS::Similarity does: `0.1111<>hand(C0018563)<>skull(C0037303)`, but empty where undefined."""
    for first, second, score, first_name, second_name in rows:
        shown = "" if math.isnan(score) else f"{score:.4f}"
        stream.write(f"{printable(f'{shown}<>{first_name}({first})<>{second_name}({second})')}\n".encode())
