"""Second-order co-occurrence vectors (Patwardhan and Pedersen 2006): the cosine of two sums of a matrix's rows."""

import numpy as np

from wsd.arrays import Floats, Ints, compiled, inlined
from wsd.knowledge import Cooccurrence
from wsd.relatedness.definitions import Texts


def vector(texts: Texts, matrix: Cooccurrence, firsts: Ints, seconds: Ints) -> Floats:
    """`firsts` is sorted."""
    return _cosines(texts.offsets, matrix.stems.rows(texts.stem), matrix, firsts, seconds)


@inlined
def _add_rows(words: Ints, matrix: Cooccurrence, total: Floats) -> None:
    for word in words:
        if word >= 0:
            for at in range(matrix.offsets[word], matrix.offsets[word + 1]):
                total[matrix.column[at]] += matrix.value[at]


@inlined
def _length_and_clear(words: Ints, matrix: Cooccurrence, total: Floats) -> float:
    square = 0.0
    for word in words:
        if word >= 0:
            for at in range(matrix.offsets[word], matrix.offsets[word + 1]):
                square += total[matrix.column[at]] ** 2
                total[matrix.column[at]] = 0
    return np.sqrt(square)


@compiled
def _cosines(offsets: Ints, words: Ints, matrix: Cooccurrence, firsts: Ints, seconds: Ints) -> Floats:
    size = len(matrix.stems.keys)
    total, lengths, scores = np.zeros(size), np.empty(len(offsets) - 1), np.zeros(len(firsts))
    for text in range(len(lengths)):
        _add_rows(words[offsets[text] : offsets[text + 1]], matrix, total)
        lengths[text] = _length_and_clear(words[offsets[text] : offsets[text + 1]], matrix, total)
    # Each word's row times the first concept's vector, worked out once for all of that concept's pairs.
    product, product_for, summed = np.empty(size), np.full(size, -1), -1
    for pair in range(len(firsts)):
        if firsts[pair] != summed:
            _length_and_clear(words[offsets[summed] : offsets[summed + 1]], matrix, total)  # Empty at first.
            summed = firsts[pair]
            _add_rows(words[offsets[summed] : offsets[summed + 1]], matrix, total)
        for word in words[offsets[seconds[pair]] : offsets[seconds[pair] + 1]]:
            if word >= 0:
                if product_for[word] != summed:
                    product[word], product_for[word] = 0, summed
                    for at in range(matrix.offsets[word], matrix.offsets[word + 1]):
                        product[word] += matrix.value[at] * total[matrix.column[at]]
                scores[pair] += product[word]
        scores[pair] = min(scores[pair] / (lengths[summed] * lengths[seconds[pair]]), 1) if scores[pair] else 0
        if not lengths[summed] * lengths[seconds[pair]]:
            scores[pair] = np.nan
    return scores
