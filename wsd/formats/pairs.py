"""Lists of concept pairs."""

import math
import re
from collections.abc import Callable, Iterable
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
    lines: list[int]
    firsts: list[str]
    seconds: list[str]


def read_pairs(path: Path, is_concept: Callable[[str], bool]) -> Pairs:
    """The first two columns, below a header if there is one."""
    pairs = Pairs([], [], [])
    left = -1
    for line, cells in below_title(read_rows(path)):
        if left < 0:
            left = next(column for column, cell in enumerate(cells) if cell)
        if len(cells) < left + 2:
            raise InputError(f"{path}, line {line}: a pair needs two columns. Separate them by a tab or a comma.")
        pairs.lines.append(line)
        pairs.firsts.append(cells[left])
        pairs.seconds.append(cells[left + 1])
    if pairs.lines and _is_header((pairs.firsts[0], pairs.seconds[0]), is_concept, path):
        return Pairs(pairs.lines[1:], pairs.firsts[1:], pairs.seconds[1:])
    return pairs


def _is_header(cells: tuple[str, str], is_concept: Callable[[str], bool], path: Path) -> bool:
    if all(_HEADING.fullmatch(heading(cell)) for cell in cells) and not all(map(is_concept, cells)):
        return True
    if any(is_concept(cell) or re.search(r"\d{3}", cell) for cell in cells):
        return False
    log.warning("%s: the first row names no concept, so it is taken as the header.", path)
    return True


def write_scores(rows: Iterable[tuple[float, str, str, str, str]], stream: BinaryIO) -> None:
    """As UMLS::Similarity does: `0.1111<>hand(C0018563)<>skull(C0037303)`, but empty where undefined."""
    for score, first_name, first, second_name, second in rows:
        shown = "" if math.isnan(score) else f"{score:.4f}"
        stream.write(f"{printable(f'{shown}<>{first_name}({first})<>{second_name}({second})')}\n".encode())
