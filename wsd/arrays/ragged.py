"""Lists of lists as one flat array and offsets: list `i` is `flat[offsets[i]:offsets[i + 1]]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints, compiled

# Up to this many, sorting by insertion is quickest.
_FEW = 64


def offsets_of(lengths: Ints | list[int]) -> Ints:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def group_offsets(owners: Ints, groups: int) -> Ints:
    """Offsets for a flat array that is sorted by `owners`."""
    return offsets_of(np.bincount(owners, minlength=groups))


def owners_of(offsets: Ints) -> Ints:
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def spans(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, with the range that it came from."""
    starts, stops = np.ascontiguousarray(starts, np.int64), np.ascontiguousarray(stops, np.int64)
    return _spans(starts, stops, np.maximum(stops - starts, 0).sum())


@compiled
def _spans(starts: Ints, stops: Ints, size: int) -> tuple[Ints, Ints]:
    owners, numbers, count = np.empty(size, np.int64), np.empty(size, np.int64), 0
    for owner in range(len(starts)):
        for number in range(starts[owner], stops[owner]):
            owners[count], numbers[count] = owner, number
            count += 1
    return owners, numbers


def members(offsets: Ints, lists: Ints) -> tuple[Ints, Ints]:
    """The flat positions of the chosen lists' members, with the choice that each came from."""
    return spans(offsets[lists], offsets[lists + 1])


def run_starts(*columns: NDArray[Any]) -> Ints:
    """Where sorted columns change."""
    is_new = np.zeros(len(columns[0]), bool)
    is_new[:1] = True
    for column in columns:
        is_new[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(is_new)


def merged(owners: Ints, concepts: Ints, bits: NDArray[np.uint32]) -> tuple[Ints, Ints, NDArray[np.uint32]]:
    """Each distinct owner and concept, in order, with the bits of all its rows."""
    keys = owners.astype(np.int64) << 32 | concepts
    order = np.argsort(keys, kind="stable")  # Quickest where the rows come in sorted runs.
    starts = run_starts(keys[order])
    return owners[order[starts]], concepts[order[starts]], np.bitwise_or.reduceat(bits[order], starts)


@compiled
def best_of(offsets: Ints, scores: Floats) -> Ints:
    """The flat position of each list's first greatest score; -1 for an empty list."""
    best = np.full(len(offsets) - 1, -1)
    for owner in range(len(best)):
        for at in range(offsets[owner], offsets[owner + 1]):
            if best[owner] < 0 or scores[at] > scores[best[owner]]:
                best[owner] = at
    return best


def softmax(offsets: Ints, scores: Floats) -> Floats:
    owners = owners_of(offsets)
    odds = np.exp(scores - scores[best_of(offsets, scores)[owners]])
    shares: Floats = odds / np.bincount(owners, odds)[owners]
    return shares


def ranks_within(owners: Ints, scores: Floats) -> Ints:
    """0 for the greatest score of each owner, which must be sorted."""
    ranks = np.empty(len(owners), np.int64)
    starts = np.append(run_starts(owners), len(owners))
    ranks[best_first(starts, scores)] = np.arange(len(owners)) - starts[owners_of(starts)]
    return ranks


def best_first(offsets: Ints, scores: Floats) -> Ints:
    """The flat positions of each list in order of falling score. Ties keep their order."""
    if np.diff(offsets).max(initial=0) > _FEW:
        return np.lexsort((-scores, owners_of(offsets)))
    return _sorted_by_insertion(offsets, scores.astype(np.float64), np.arange(len(scores)))


@compiled
def _sorted_by_insertion(offsets: Ints, scores: Floats, order: Ints) -> Ints:
    for owner in range(len(offsets) - 1):
        start, stop = offsets[owner], offsets[owner + 1]
        for new in range(start + 1, stop):
            at = new
            while at > start and scores[order[at - 1]] < scores[new]:
                order[at] = order[at - 1]
                at -= 1
            order[at] = new
    return order
