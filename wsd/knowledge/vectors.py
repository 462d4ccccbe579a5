"""Latent semantic vectors: a smooth, cheap view of meaning that covers what a profile's cut-off loses."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wsd.arrays import Floats
from wsd.knowledge import VECTOR_SCALE, Links, Vectors

DIMENSIONS = 128
_FITTED_CONCEPTS = 60_000
_POWER_ITERATIONS = 3
_ROWS_AT_ONCE = 200_000


def latent_vectors(counts: sparse.csr_array, links: Links) -> tuple[Vectors, Floats]:
    """From concepts by features: the vectors, and each feature's inverse document frequency."""
    size, features = counts.shape
    rarity = np.log((size + 1) / (1 + np.bincount(counts.indices, minlength=features))).astype(np.float32)
    weighted = counts.multiply(rarity).tocsr().astype(np.float32)
    lengths = np.sqrt(weighted.multiply(weighted).sum(axis=1)).clip(1e-9)
    weighted = (sparse.diags_array(1 / lengths) @ weighted).astype(np.float32)
    sample = weighted[links.best_connected(_FITTED_CONCEPTS)]
    used = np.unique(sample.indices)
    directions = _main_directions(sample[:, used])
    centre = _unit(sample[:, used] @ directions).mean(axis=0)
    projected = weighted[:, used]
    concept = np.concatenate([_bytes(_unit(part @ directions) - centre) for part in _row_parts(projected)])
    feature = []
    for part in _row_parts(weighted.T.tocsr()):
        # Summed over blocks of concepts, so that their vectors are never all held as floats.
        starts = range(0, size, _ROWS_AT_ONCE)
        blocks = (
            part[:, at : at + _ROWS_AT_ONCE] @ concept[at : at + _ROWS_AT_ONCE].astype(np.float32) for at in starts
        )
        feature.append(_bytes(reduce(np.add, blocks)))
    return Vectors(concept, np.concatenate(feature)), rarity


def _main_directions(matrix: sparse.csr_array) -> Floats:
    """A seeded randomised SVD (Halko et al. 2011), scaled so that every direction counts alike."""
    rank = min(DIMENSIONS, max(min(matrix.shape) // 4, 2))
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], rank), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = _whitened(matrix @ (matrix.T @ basis))
    directions = matrix.T @ basis
    padded: Floats = np.pad(directions @ np.linalg.pinv(directions.T @ directions), ((0, 0), (0, DIMENSIONS - rank)))
    return padded


def _whitened(basis: Floats) -> Floats:
    scales, axes = np.linalg.eigh((basis.T @ basis).astype(np.float64))
    whitened: Floats = basis @ (axes / np.sqrt(scales.clip(1e-9))).astype(np.float32)
    return whitened


def _row_parts(matrix: sparse.csr_array) -> Iterator[sparse.csr_array]:
    return (matrix[start : start + _ROWS_AT_ONCE] for start in range(0, matrix.shape[0], _ROWS_AT_ONCE))


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return unit


def _bytes(vectors: Floats) -> NDArray[np.int8]:
    return (_unit(vectors) * VECTOR_SCALE).round().clip(-127, 127).astype(np.int8)
