"""The tables as Markdown, and the chart of accuracy against window as SVG."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import jinja2

from wsd.reproduction.published import COLUMNS, WINDOWS
from wsd.reproduction.tables import TITLES, Cell


def markdown(cells: Sequence[Cell], made_by: str, chart: str | None) -> str:
    lines = [
        "# McInnes and Pedersen (2013), reproduced",
        "",
        "Each cell is ours, with the paper's in brackets.",
        "",
        f"Made by `{made_by}`",
    ]
    lines += ["", f"![Accuracy against window]({chart})"] if chart else []
    for table, some in groupby(cells, lambda cell: cell.table):
        grid = {(cell.row, cell.column): _shown(cell) for cell in some}
        rows, columns = (list(dict.fromkeys(key[axis] for key in grid)) for axis in (0, 1))
        lines += [
            "",
            f"## Table {table}. {TITLES[table]}",
            "",
            _line(["", *columns]),
            _line(["---"] * (len(columns) + 1)),
        ]
        lines += [_line([row, *(grid.get((row, column), "") for column in columns)]) for row in rows]
    return "\n".join(lines) + "\n"


def chart(cells: Sequence[Cell]) -> str:
    """A panel for each measure of Table 4."""
    panels = {column: [cell for cell in cells if (cell.table, cell.column) == (4, column)] for column in COLUMNS}
    template = jinja2.Template(Path(__file__).with_name("chart.svg").read_text(encoding="utf-8"), autoescape=True)
    return template.render(panels=panels, windows=WINDOWS)


def _shown(cell: Cell) -> str:
    ours = cell.ours if isinstance(cell.ours, str) else f"{cell.ours:.{2 if cell.table == 3 else 3}f}"
    return (ours if cell.paper is None else f"{ours} ({cell.paper:g})").strip()


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
