"""Rows of results as Parquet."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wsd.formats.result_rows import NUMBER_TYPES, RowLayout
from wsd.results import Result

# The user's own cells are stored once for a document, not for each of its rows. Readers see plain strings.
_OWN = pa.dictionary(pa.int32(), pa.string())
_DICTIONARY_BYTES = 2**27


def arrow_table(results: Iterable[Result], layout: RowLayout) -> pa.Table:
    schema = _schema(layout)
    rows, cells, counts = layout.rows_and_cells(results)
    if not rows:
        return schema.empty_table()
    ids, *others = zip(*rows, strict=True)
    document = np.repeat(np.arange(len(counts)), counts)
    own = [pa.array(column, pa.string()).dictionary_encode().take(document) for column in zip(*cells, strict=True)]
    return pa.table([*map(pa.array, [list(map(str, ids)), *others], schema.types), *own], schema=schema)


def write_parquet(tables: Iterable[pa.Table], layout: RowLayout, stream: BinaryIO) -> None:
    settings = {"compression": "zstd", "store_schema": False, "dictionary_pagesize_limit": _DICTIONARY_BYTES}
    with pq.ParquetWriter(stream, _schema(layout), **settings) as writer:
        for table in tables:
            if table.num_rows:
                writer.write_table(table)


def _schema(layout: RowLayout) -> pa.Schema:
    types = [pa.type_for_alias(NUMBER_TYPES.get(name, "string")) for name in layout.result_columns]
    return pa.schema(zip_longest(layout.header, types, fillvalue=_OWN))
