"""Lists of lists as one flat array and offsets: list `i` is `flat[offsets[i]:offsets[i + 1]]`."""

import numpy as np

from wsd.arrays import Ints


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
