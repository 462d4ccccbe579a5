"""Second-order co-occurrence vectors (Patwardhan and Pedersen 2006): the cosine of two sums of a matrix's rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints, compiled, inlined
from wsd.knowledge import Cooccurrence
from wsd.relatedness.definitions import Texts

# Unsigned indices spare Numba's check for negative ones, here and below.
Unsigned = NDArray[np.unsignedinteger]


class Bags(NamedTuple):
    """For each text, the matrix's rows for its distinct words, and how often it has each."""

    offsets: Unsigned
    word: Unsigned
    times: Floats


def vector(texts: Texts, matrix: Cooccurrence, firsts: Ints, seconds: Ints) -> Floats:
    """`firsts` is sorted."""
    bags = Bags(*_bags(texts.offsets, matrix.stems.rows(texts.stem), len(matrix.stems.keys)))
    return _cosines(bags, matrix, firsts, seconds)


@compiled
def _bags(offsets: Ints, rows: Ints, size: int) -> tuple[Unsigned, Unsigned, Floats]:
    bounds, words, times = (
        np.zeros(len(offsets), np.uint64),
        np.empty(len(rows), np.uint32),
        np.ones(len(rows), np.float32),
    )
    place, count = np.full(size, -1), 0
    for text in range(len(offsets) - 1):
        start = count
        for word in rows[offsets[text] : offsets[text + 1]]:
            if word < 0:
                continue
            if place[word] >= start:
                times[place[word]] += 1
            else:
                words[count], place[word] = word, count
                count += 1
        bounds[text + 1] = count
    return bounds, words, times


@inlined
def _row(matrix: Cooccurrence, word: np.uint32) -> range:
    return range(np.uint64(matrix.offsets[word]), np.uint64(matrix.offsets[word + 1]))


@compiled
def _add_rows(bags: Bags, text: int, matrix: Cooccurrence, total: Floats) -> float:
    """Sum a text's rows into `total`, which was zero, and return that vector's length."""
    square = 0.0
    for entry in range(bags.offsets[text], bags.offsets[text + 1]):
        times = np.float64(bags.times[entry])
        for at in _row(matrix, bags.word[entry]):
            column, added = np.uint32(matrix.column[at]), times * matrix.value[at]
            square += added * (2 * total[column] + added)
            total[column] += added
    return np.sqrt(square)


@compiled
def _clear(bags: Bags, text: int, matrix: Cooccurrence, total: Floats) -> None:
    for entry in range(bags.offsets[text], bags.offsets[text + 1]):
        for at in _row(matrix, bags.word[entry]):
            total[np.uint32(matrix.column[at])] = 0


@compiled
def _cosines(bags: Bags, matrix: Cooccurrence, firsts: Ints, seconds: Ints) -> Floats:
    size = len(matrix.stems.keys)
    total, lengths, scores = np.zeros(size), np.empty(len(bags.offsets) - 1), np.empty(len(firsts))
    for text in range(len(lengths)):
        lengths[text] = _add_rows(bags, text, matrix, total)
        _clear(bags, text, matrix, total)
    # Each word's row times the first concept's vector, worked out once for all of that concept's pairs.
    product, product_for, summed = np.empty(size), np.full(size, -1, np.int32), -1
    for pair in range(len(firsts)):
        if firsts[pair] != summed:
            if summed >= 0:
                _clear(bags, summed, matrix, total)
            summed = firsts[pair]
            _add_rows(bags, summed, matrix, total)
        shared = 0.0
        for entry in range(bags.offsets[seconds[pair]], bags.offsets[seconds[pair] + 1]):
            word = bags.word[entry]
            if product_for[word] != summed:
                row_product = 0.0
                for at in _row(matrix, word):
                    row_product += matrix.value[at] * total[np.uint32(matrix.column[at])]
                product[word], product_for[word] = row_product, summed
            shared += bags.times[entry] * product[word]
        both = lengths[summed] * lengths[seconds[pair]]
        scores[pair] = min(shared / both, 1) if both else np.nan
    return scores
