import csv
import io
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd.formats.tables import write_rows

TEXTS = st.text('=+-@\t\r\n",; a1é', max_size=4)
NUMBERS = st.integers() | st.floats()
COLUMNS = st.sampled_from([TEXTS, TEXTS | st.none(), NUMBERS | st.none(), TEXTS | NUMBERS | st.booleans()])
TABLES = st.lists(COLUMNS, min_size=1, max_size=3).flatmap(lambda kinds: st.lists(st.tuples(*kinds), min_size=1))


def written(header, rows, format):
    stream = io.BytesIO()
    write_rows(header, iter(rows), format, stream)
    return stream.getvalue().decode()


@given(TABLES, st.sampled_from([("csv", ","), ("tsv", "\t")]))
def test_every_cell_reads_back_and_no_text_is_a_formula(rows, form):
    header = ["=name"] * len(rows[0])
    lines = list(csv.reader(io.StringIO(written(header, rows, form[0]), newline=""), delimiter=form[1], strict=True))
    for row, line in zip([header, *rows], lines, strict=True):
        for value, cell in zip(row, line, strict=True):
            if value is None or value != value:
                assert cell == ""
            elif isinstance(value, str):
                is_number = value[:1] in "+-" and value[1:2] == "1" and value[1:].replace(",", "", 1).isdigit()
                is_risky = value.startswith(tuple("=+-@\t\r\n")) and not (is_number and value[-1] == "1")
                assert cell == "'" * is_risky + value
            else:
                assert cell == str(value) or float(cell) == value


@pytest.mark.parametrize("count", [0, 1, 500, 4_001])
def test_long_tables_lose_no_row(count):
    header, rows = ("n", "text", "score"), [(n, f"row {n}", n / 7 if n % 3 else math.nan) for n in range(count)]
    scores = [None if math.isnan(score) else score for _, _, score in rows]
    assert json.loads(written(header, rows, "json")) == [
        {"n": n, "text": f"row {n}", "score": score} for n, score in enumerate(scores)
    ]
    assert written(header, rows, "tsv").splitlines()[1:] == [f"{n}\trow {n}\t{it or ''}" for n, it in enumerate(scores)]
    assert [line.split() for line in written(header, rows, "table").splitlines()] == [list(header)] + [
        [str(n), "row", str(n), *([f"{it:.4f}"] if it else [])] for n, it in enumerate(scores)
    ]


def test_a_table_is_aligned_and_holds_nothing_that_a_terminal_obeys():
    rows = [("a\x1b[2Jb", ["x", "y"]), ("c", None)]
    assert written(("one", "two"), rows, "table") == "one     two\na [2Jb  x | y\nc\n"
