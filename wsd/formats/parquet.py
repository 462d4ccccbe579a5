"""Rows of results as Parquet."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from wsd.formats.result_rows import RowLayout
from wsd.results import Result

_NUMBERS = {"start": pa.int64(), "end": pa.int64(), "mentions": pa.int64(), "confidence": pa.float64()}


def arrow_table(results: Iterable[Result], layout: RowLayout) -> pa.Table:
    schema = _schema(layout)
    ids, *others = list(zip(*layout.rows(results), strict=True)) or [()] * len(schema)
    return pa.table(list(map(pa.array, [list(map(str, ids)), *others], schema.types)), schema=schema)


def write_parquet(tables: Iterable[pa.Table], layout: RowLayout, stream: BinaryIO) -> None:
    with pq.ParquetWriter(stream, _schema(layout), compression="zstd") as writer:
        for table in tables:
            if table.num_rows:
                writer.write_table(table)


def _schema(layout: RowLayout) -> pa.Schema:
    types = [_NUMBERS.get(name, pa.string()) for name in layout.result_columns]
    return pa.schema(zip_longest(layout.header, types, fillvalue=pa.string()))
