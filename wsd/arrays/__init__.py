"""Array types, and containers that can be memory-mapped and passed to Numba."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Hashes = NDArray[np.uint64]
Flags = NDArray[np.uint8]
Bools = NDArray[np.bool_]

F = TypeVar("F", bound=Callable[..., Any])
Table = TypeVar("Table", bound=NamedTuple)


def stacked(tables: Sequence[Table]) -> Table:
    """Tuples of columns, one under another."""
    return type(tables[0])._make(map(np.concatenate, zip(*tables, strict=True)))


def compiled(function: F) -> F:
    """Compile with Numba on first use, and keep the machine code on disk."""
    return cast("F", numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    """For small functions of arrays in inner loops, where a call costs more than the work."""
    return cast("F", numba.njit(cache=True, nogil=True, error_model="numpy", inline="always")(function))


def vectorised(function: F) -> F:
    """For sums whose terms may be added in any order, several at a time."""
    return cast("F", numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})(function))
