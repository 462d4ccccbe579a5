"""Many strings in two arrays."""

import io
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wsd.arrays import Flags, Ints
from wsd.arrays.ragged import offsets_of

_SEPARATOR = "\x1f"


class Strings(NamedTuple):
    utf8: Flags
    offsets: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        utf8 = io.BytesIO()
        lengths = np.fromiter((utf8.write(string.encode()) for string in strings), np.int64)
        return cls(np.frombuffer(utf8.getbuffer(), np.uint8), offsets_of(lengths))

    @classmethod
    def of_lists(cls, lists: Iterable[Iterable[str]]) -> "Strings":
        return cls.of(_SEPARATOR.join(strings) for strings in lists)

    def at(self, row: int) -> str:
        return self.utf8[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()

    def list_at(self, row: int) -> list[str]:
        joined = self.at(row)
        return joined.split(_SEPARATOR) if joined else []

    def take(self, rows: Ints) -> list[str]:
        """The strings at `rows`, each distinct one decoded once."""
        distinct, places = np.unique(rows, return_inverse=True)
        utf8 = self.utf8.data
        bounds = zip(self.offsets[distinct].tolist(), self.offsets[distinct + 1].tolist(), strict=True)
        strings = np.array([str(utf8[start:stop], "utf-8") for start, stop in bounds], object)
        taken: list[str] = strings[places].tolist()
        return taken

    def all(self) -> list[str]:
        return self.take(np.arange(len(self.offsets) - 1))
