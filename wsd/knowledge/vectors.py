"""Latent semantic vectors: a smooth, cheap view of meaning that covers what a profile's cut-off loses."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wsd.arrays import Floats, Ints, compiled
from wsd.knowledge import VECTOR_SCALE, Links, Vectors

DIMENSIONS = 128
_FITTED_CONCEPTS = 60_000
_POWER_ITERATIONS = 3
_ROWS_AT_ONCE = 100_000


def latent_vectors(counts: sparse.csr_array, links: Links) -> tuple[Vectors, Floats]:
    """From concepts by features, which it overwrites: the vectors, and each feature's inverse document frequency."""
    size, features = counts.shape
    by_feature = counts.tocsc()
    rarity = np.log((size + 1) / (1 + np.diff(by_feature.indptr))).astype(np.float32)
    counts.data *= rarity[counts.indices]
    lengths = np.sqrt(np.add.reduceat(counts.data**2, counts.indptr[:-1])).clip(1e-9)  # No row is empty.
    counts.data /= np.repeat(lengths, np.diff(counts.indptr))
    sample = counts[links.best_connected(_FITTED_CONCEPTS)]
    used = np.unique(sample.indices)
    directions = _main_directions(sample[:, used])
    centre = _unit(sample[:, used] @ directions).mean(axis=0)
    concept, feature = np.empty((size, DIMENSIONS), np.int8), np.empty((features, DIMENSIONS), np.int8)
    for start in range(0, size, _ROWS_AT_ONCE):
        some = np.s_[start : start + _ROWS_AT_ONCE]
        concept[some] = _bytes(_unit(counts[some][:, used] @ directions) - centre)
    by_feature.data /= lengths[by_feature.indices]
    for start in range(0, features, _ROWS_AT_ONCE):
        offsets = by_feature.indptr[start : start + _ROWS_AT_ONCE + 1].astype(np.int64)
        feature[start : start + _ROWS_AT_ONCE] = _bytes(_sums(offsets, by_feature.indices, by_feature.data, concept))
    return Vectors(concept, feature), rarity


@compiled
def _sums(offsets: Ints, rows: Ints, weights: Floats, vectors: NDArray[np.int8]) -> Floats:
    """A sparse matrix times vectors that are never all held as floats."""
    sums = np.zeros((len(offsets) - 1, vectors.shape[1]), np.float32)
    for i in range(len(sums)):
        for at in range(offsets[i], offsets[i + 1]):
            for dimension in range(vectors.shape[1]):
                sums[i, dimension] += weights[at] * np.float32(vectors[rows[at], dimension])
    return sums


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


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return unit


def _bytes(vectors: Floats) -> NDArray[np.int8]:
    return (_unit(vectors) * VECTOR_SCALE).round().clip(-127, 127).astype(np.int8)
