"""Scores for many pairs of concepts at once."""

from collections.abc import Sequence

import numpy as np

from cypher.errors import InputError
from wsd.arrays import Floats, Ints
from wsd.engines import Engine
from wsd.options import Comparison
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all

_MATRIX_CELLS_AT_ONCE = 500_000


def rows_of(snapshot: Snapshot, concepts: Sequence[str] | Ints) -> Ints:
    if isinstance(concepts, np.ndarray) and concepts.dtype.kind == "i":
        if len(concepts) and concepts.max() >= len(snapshot):
            raise InputError("A row is beyond the vocabulary. Take rows from `Vocabulary.rows`.")
        return concepts
    return resolve_all(snapshot, [name if isinstance(name, str) else "" for name in concepts])


def pair_scores(engine: Engine, first: Ints, second: Ints, comparison: Comparison) -> Floats:
    """NaN where either row is -1."""
    if (known := (first >= 0) & (second >= 0)).all():
        return engine.similarities(first, second, comparison)
    scores = np.full(len(first), np.nan)
    scores[known] = engine.similarities(first[known], second[known], comparison)
    return scores


def score_matrix(engine: Engine, rows: Ints, columns: Ints, comparison: Comparison) -> Floats:
    scores = np.empty((len(rows), len(columns)))
    step = 1 + _MATRIX_CELLS_AT_ONCE // max(len(columns), 1)
    for start in range(0, len(rows), step):
        some = rows[start : start + step]
        found = pair_scores(engine, np.repeat(some, len(columns)), np.tile(columns, len(some)), comparison)
        scores[start : start + step] = found.reshape(len(some), len(columns))
    return scores
