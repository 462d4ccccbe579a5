"""Tables that pair CUIs with a vocabulary's own ids."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cypher.errors import InputError
from loader.rows import below_title, heading, read_rows

_CUI = re.compile(r"C\d{7}", re.IGNORECASE)
_ID_HEADINGS = re.compile(r"mesh|meshid|meshui|dui|ui|id|descriptor|descriptorui|concept|code")


class Link(NamedTuple):
    cui: str
    concept: str


def read_ids(path: Path) -> Iterator[Link]:
    """The CUIs' column is known by its values. The id is the column named so, else the first other one."""
    header: list[str] = []
    columns = None
    for line, cells in below_title(read_rows(path)):
        if columns is None:
            if not any(map(_CUI.fullmatch, cells)):
                header = cells
                continue
            columns = _columns(header, cells)
        if len(cells) <= max(columns) or not _CUI.fullmatch(cells[columns[0]]):
            raise InputError(f"{path}, line {line}: expected a CUI such as C0009264 and an id. Correct it.")
        yield Link(cells[columns[0]].upper(), cells[columns[1]])
    if columns is None:
        raise InputError(f"{path} holds no CUIs. Give a table with a column of CUIs and a column of ids.")


def _columns(header: list[str], cells: list[str]) -> tuple[int, int]:
    cui_at = next(column for column, cell in enumerate(cells) if _CUI.fullmatch(cell))
    named = [column for column, cell in enumerate(header) if _ID_HEADINGS.fullmatch(heading(cell))]
    filled = [column for column, cell in enumerate(cells) if cell]
    return cui_at, next((column for column in named + filled if column != cui_at), len(cells))
