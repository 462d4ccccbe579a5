"""Adapted Lesk (Banerjee and Pedersen 2003): the longest shared run of words, again and again, each length squared."""

import heapq

import numpy as np

from wsd.arrays import Bools, Floats, Ints, compiled
from wsd.arrays.keys import KeyTable
from wsd.relatedness.definitions import Texts


def lesk(texts: Texts, firsts: Ints, seconds: Ints) -> Floats:
    """`firsts` is sorted."""
    table = KeyTable.of(np.append(texts.stem, np.uint64(0)))
    return _overlaps(texts.offsets, table.rows(texts.stem), len(table.keys), firsts, seconds)


@compiled
def _overlaps(offsets: Ints, words: Ints, vocabulary: int, firsts: Ints, seconds: Ints) -> Floats:
    """Word 0 ends a definition, and matches nothing."""
    scores = np.zeros(len(firsts))
    # The places of each word in the first text, as linked lists; and how many of its uses are still free.
    latest, earlier = np.full(vocabulary, -1), np.empty(len(words), np.int64)
    uses, spent = np.zeros(vocabulary, np.int64), np.zeros(vocabulary, np.int64)
    is_used, indexed = np.zeros((2, len(words)), np.bool_), -1
    for pair in range(len(firsts)):
        if firsts[pair] != indexed:
            for at in range(offsets[indexed], offsets[indexed + 1]):  # Empty at first.
                latest[words[at]], uses[words[at]] = -1, 0
            indexed = firsts[pair]
            for at in range(offsets[indexed], offsets[indexed + 1]):
                if words[at]:
                    earlier[at], latest[words[at]] = latest[words[at]], at
                    uses[words[at]] += 1
        start, stop = offsets[seconds[pair]], offsets[seconds[pair] + 1]
        runs = [(0, 0, 0, 0) for _ in range(0)]
        for at in range(start, stop - 1):
            other = latest[words[at]] if words[at + 1] and uses[words[at + 1]] else -1
            while other >= 0:
                length = 1
                while words[at + length] and words[at + length] == words[other + length]:
                    length += 1
                if length > 1 and not (at > start and words[at - 1] and words[at - 1] == words[other - 1]):
                    runs.append(_run(length, other, at))
                other = earlier[other]
        scores[pair] = _take_longest(runs, words, is_used[0], is_used[1], spent)
        for at in range(start, stop):
            if not is_used[1, at] and spent[words[at]] < uses[words[at]]:
                spent[words[at]] += 1
                scores[pair] += 1
        for at in range(start, stop):
            spent[words[at]], is_used[1, at] = 0, False
        if len(runs):
            is_used[0, offsets[indexed] : offsets[indexed + 1]] = False
    return scores


@compiled
def _run(length: int, first: int, second: int) -> tuple[int, int, int, int]:
    """Sorts longest first. Ties go by the two places in a way that does not depend on which text is which."""
    return -length, first + second, abs(first - second), first


@compiled
def _take_longest(
    runs: list[tuple[int, int, int, int]], words: Ints, used: Bools, other_used: Bools, spent: Ints
) -> int:
    waiting, score = runs.copy(), 0
    heapq.heapify(waiting)
    while len(waiting):
        minus_length, both, _, first = heapq.heappop(waiting)
        length, second, free = -minus_length, both - first, 0
        for step in range(length + 1):
            if step < length and not used[first + step] and not other_used[second + step]:
                free += 1
                continue
            # What a longer run has left of this one waits for its own turn.
            if 1 < free < length:
                heapq.heappush(waiting, _run(free, first + step - free, second + step - free))
            elif free == length:
                score += length * length
                for taken in range(length):
                    used[first + taken] = other_used[second + taken] = True
                    spent[words[first + taken]] += 1
            free = 0
    return score
