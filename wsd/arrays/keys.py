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
    bucket = np.int64(((key >> np.uint64(32)) * np.uint64(len(buckets) - 1)) >> np.uint64(32))
    found = -1
    for row in range(buckets[bucket], buckets[bucket + 1]):
        if keys[row] == key:
            found = row
    return found


@compiled
def _find_all(keys: Hashes, buckets: Ints, wanted: Hashes) -> Ints:
    rows = np.empty(len(wanted), np.int64)
    for i in range(len(wanted)):
        rows[i] = find(keys, buckets, wanted[i])
    return rows
