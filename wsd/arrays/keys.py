"""A table from 64-bit hashes to row numbers that needs no loading."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import xxhash

from wsd.arrays import Hashes, Ints, compiled, inlined
from wsd.arrays.ragged import group_offsets


class KeyTable(NamedTuple):
    #: Sorted and distinct. A key's position is its row.
    keys: Hashes
    #: Where the keys of each bucket begin. Hashes are even, so a bucket holds about one.
    buckets: Ints

    @classmethod
    def of(cls, keys: Hashes) -> "KeyTable":
        keys = np.sort(keys)
        keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]
        size = len(keys) + 1
        owners = ((keys >> np.uint64(32)) * np.uint64(size)) >> np.uint64(32)
        return cls(keys, group_offsets(owners.astype(np.int64), size).astype(np.int32))

    def rows(self, keys: Hashes) -> Ints:
        """Each key's row, or -1."""
        return _find_all(self.keys, self.buckets, np.ascontiguousarray(keys))


def hash_text(text: str) -> int:
    return xxhash.xxh3_64_intdigest(text.encode("utf-8", "surrogatepass"))


def hash_texts(texts: Iterable[str]) -> Hashes:
    return np.fromiter(map(hash_text, texts), np.uint64)


@inlined
def mix(first: np.uint64, second: np.uint64) -> np.uint64:
    """The hash of one thing followed by another."""
    mixed = (first * np.uint64(0x9E3779B97F4A7C15) ^ second) * np.uint64(0xD6E8FEB86659FD93)
    return mixed ^ (mixed >> np.uint64(32))


@inlined
def find(keys: Hashes, buckets: Ints, key: np.uint64) -> int:
    """There must be a key."""
    bucket = ((key >> np.uint64(32)) * np.uint64(len(buckets) - 1)) >> np.uint64(32)
    # The first two steps are taken without branching, which a processor would mispredict.
    row, last = np.uint64(buckets[bucket]), np.uint64(len(keys) - 1)
    for _ in range(2):
        row = min(row, last)
        row += np.uint64(keys[row] < key)
    row = min(row, last)
    while keys[row] < key and row < last:
        row += np.uint64(1)
    return int(np.int64(row)) if keys[row] == key else -1


@compiled
def _find_all(keys: Hashes, buckets: Ints, wanted: Hashes) -> Ints:
    rows = np.full(len(wanted), -1)
    for i in range(len(wanted) if len(keys) else 0):
        rows[i] = find(keys, buckets, wanted[i])
    return rows


@compiled
def distinct(hashes: Hashes) -> tuple[Ints, Ints]:
    """Numbers the hashes in the order in which they first come. Gives each one's number, and each number's first."""
    bits = int(np.log2(len(hashes) + 1)) + 2
    slots = np.full(1 << bits, -1, np.int32)
    numbers, first = np.empty(len(hashes), np.int64), np.empty(len(hashes), np.int64)
    count = 0
    for place, value in enumerate(hashes):
        slot = np.int64(value >> np.uint64(64 - bits))
        while slots[slot] >= 0 and hashes[first[slots[slot]]] != value:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            slots[slot], first[count] = count, place
            count += 1
        numbers[place] = slots[slot]
    return numbers, first[:count]
