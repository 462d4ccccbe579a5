"""Scores for many pairs of concepts at once."""

from collections.abc import Sequence

import numpy as np

from cypher.errors import InputError
from wsd.arrays import Floats, Ints
from wsd.engines import Engine
from wsd.options import Comparison
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all

_MATRIX_CELLS_AT_ONCE = 1_000_000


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
    """Every measure is symmetric, so of a list against itself only half is worked out."""
    scores, is_symmetric = np.empty((len(rows), len(columns))), np.array_equal(rows, columns)
    step = 1 + _MATRIX_CELLS_AT_ONCE // max(len(columns), 1)
    for start in range(0, len(rows), step):
        band, left = np.s_[start : start + step], start if is_symmetric else 0
        some, others = rows[band], columns[left:]
        found = pair_scores(engine, np.repeat(some, len(others)), np.tile(others, len(some)), comparison)
        scores[band, left:] = found.reshape(len(some), len(others))
        if is_symmetric:
            scores[start + step :, band] = scores[band, start + step :].T
    return scores
