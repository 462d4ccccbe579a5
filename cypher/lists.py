"""Columns that hold a list of strings a row. In Arrow they take a third of the memory that Python's lists do."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

STRING_LIST = pa.list_(pa.large_string())
_ROWS_AT_ONCE = 50_000


def list_column(lists: Iterable[Any]) -> pd.arrays.ArrowExtensionArray:
    """From Python's lists or Arrow's. A missing list becomes an empty one."""
    packed = pa.array(lists, STRING_LIST, from_pandas=True)
    return pd.arrays.ArrowExtensionArray(packed.fill_null(pa.scalar([], STRING_LIST)) if packed.null_count else packed)


def list_lengths(column: "pd.Series[Any]") -> NDArray[np.int32]:
    return np.asarray(pc.list_value_length(pa.array(list_column(column))))


def each_list(column: "pd.Series[Any]") -> Iterator[list[str]]:
    for some in _parts(column):
        yield from some.to_pylist()


def each_joined(column: "pd.Series[Any]", separator: str) -> Iterator[str]:
    for some in _parts(column):
        yield from pc.binary_join(some, pa.scalar(separator, pa.large_string())).to_pylist()


def _parts(column: "pd.Series[Any]") -> Iterator[pa.Array]:
    for start in range(0, len(column), _ROWS_AT_ONCE):
        yield pa.array(list_column(column.iloc[start : start + _ROWS_AT_ONCE]))
