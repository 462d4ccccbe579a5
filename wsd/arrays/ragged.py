"""Lists of lists as one flat array and offsets: list `i` is `flat[offsets[i]:offsets[i + 1]]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints, compiled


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
    offsets = offsets_of(np.maximum(stops - starts, 0))
    owners = owners_of(offsets)
    return owners, np.arange(offsets[-1]) + (starts - offsets[:-1])[owners]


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
    order = np.argsort(keys)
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
    ranks[np.lexsort((-scores, owners))] = np.arange(len(owners)) - np.searchsorted(owners, owners)
    return ranks
