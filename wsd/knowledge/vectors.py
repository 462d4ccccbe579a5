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
    """From concepts by features: the vectors, and each feature's inverse document frequency."""
    size, features = counts.shape
    holders = np.zeros(features, np.int64)
    np.add.at(holders, counts.indices, 1)
    rarity = np.log((size + 1) / (1 + holders)).astype(np.float32)
    sample, _ = _weighted(counts[links.best_connected(_FITTED_CONCEPTS)], rarity)
    used = np.unique(sample.indices)
    directions = _main_directions(sample[:, used])
    centre = _unit(sample[:, used] @ directions).mean(axis=0)
    concept, feature = np.empty((size, DIMENSIONS), np.int8), np.empty((features, DIMENSIONS), np.int8)
    lengths = np.empty(size, np.float32)
    for start in range(0, size, _ROWS_AT_ONCE):
        some = np.s_[start : start + _ROWS_AT_ONCE]
        rows, lengths[some] = _weighted(counts[some], rarity)
        concept[some] = _bytes(_unit(rows[:, used] @ directions) - centre)
    offsets, columns = counts.indptr.astype(np.int64), counts.indices.astype(np.int32, copy=False)
    for start in range(0, features, _ROWS_AT_ONCE):
        stop = min(start + _ROWS_AT_ONCE, features)
        feature[start:stop] = _bytes(_sums(offsets, columns, counts.data, lengths, concept, start, stop))
    return Vectors(concept, feature), rarity


def _weighted(rows: sparse.csr_array, rarity: Floats) -> tuple[sparse.csr_array, Floats]:
    """The rows weighted by rarity and scaled to length 1, and their lengths before."""
    weights = rows.data * rarity[rows.indices]
    lengths = np.sqrt(np.add.reduceat(weights**2, rows.indptr[:-1])).clip(1e-9)  # No row is empty.
    weights /= np.repeat(lengths, np.diff(rows.indptr))
    return sparse.csr_array((weights, rows.indices, rows.indptr), rows.shape), lengths


@compiled
def _sums(
    offsets: Ints, columns: Ints, weights: Floats, lengths: Floats, vectors: NDArray[np.int8], start: int, stop: int
) -> Floats:
    """For some columns of a sparse matrix, the weighted sum of their rows' vectors, with no copy of either."""
    sums = np.zeros((stop - start, vectors.shape[1]), np.float32)
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            if start <= columns[at] < stop:
                total, weight, vector = sums[columns[at] - start], weights[at] / lengths[row], vectors[row]
                for dimension in range(len(vector)):
                    total[dimension] += weight * np.float32(vector[dimension])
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
