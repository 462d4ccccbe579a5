"""Lists of concept pairs."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cypher.errors import InputError
from cypher.progress import log
from loader.rows import below_title, heading, read_rows
from wsd.formats.tables import printable

_HEADING = re.compile(
    r"((concept|term|cui|mesh|ui|id|name|word|first|second|left|right|source|target)+[ab12]?(id)?|[abxy]|c[12])"
)


class Pairs(NamedTuple):
    #: Each name once, since a long list repeats them.
    names: Sequence[str]
    #: Places among the names: a pair's first, then its second.
    places: Sequence[int]
    lines: Sequence[int]


def read_pairs(path: Path, is_concept: Callable[[str], bool]) -> Pairs:
    """The first two columns, below a header if there is one."""
    rows = below_title(read_rows(path))
    if not (top := next(rows, None)):
        return Pairs([], [], [])
    left = next(column for column, cell in enumerate(top[1]) if cell)
    if len(top[1]) < left + 2 or not _is_header((top[1][left], top[1][left + 1]), is_concept, path):
        rows = chain([top], rows)
    place_of: dict[str, int] = defaultdict(count().__next__)
    places, lines = array("i"), array("q")
    for line, cells in rows:
        if len(cells) < left + 2:
            raise InputError(f"{path}, line {line}: a pair needs two columns. Separate them by a tab or a comma.")
        places.append(place_of[cells[left]])
        places.append(place_of[cells[left + 1]])
        lines.append(line)
    return Pairs(list(place_of), places, lines)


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
