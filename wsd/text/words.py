"""What is known of a written word before any context is seen."""

import struct
from typing import NamedTuple

import numpy as np
import Stemmer

from wsd.arrays import Flags, Hashes
from wsd.arrays.keys import hash_text
from wsd.text.spelling import fold, normal_form
from wsd.text.stop_words import STOP_WORDS

STOP = 1
NUMBER = 2
#: Has a capital after its first letter: MS, mRNA, CCl.
ACRONYM = 4
CAPITALISED = 8
HAS_LOWER = 16
ONE_LETTER = 32

_stemmer = Stemmer.Stemmer("english", 0)
_CACHED_WORDS = 2**18
_PACKED = struct.Struct("=5Q")


class Words(NamedTuple):
    """Hashes of each word, from the loosest to the strictest."""

    stem: Hashes
    #: The normal form, by which terms are matched.
    key: Hashes
    #: With only case and accents folded.
    spelling: Hashes
    written: Hashes
    flags: Flags

    @classmethod
    def of(cls, packed: Hashes) -> "Words":
        stem, key, spelling, written, flags = np.ascontiguousarray(packed.T)
        return cls(stem, key, spelling, written, flags.astype(np.uint8))


class _Descriptions(dict[str, bytes]):
    """A cache that is emptied when full. Keeping words in their order of use would cost more than it saves."""

    def __missing__(self, word: str) -> bytes:
        if len(self) >= _CACHED_WORDS:
            self.clear()
        description = self[word] = _describe(word)
        return description


_descriptions = _Descriptions()


def describe_words(words: list[str]) -> Words:
    return Words.of(packed_words(words))


def packed_words(words: list[str]) -> Hashes:
    """A row for each, with the fields of `Words`."""
    return np.frombuffer(bytearray().join(map(_descriptions.__getitem__, words)), np.uint64).reshape(-1, 5)


def _describe(word: str) -> bytes:
    acronym = word[1:] != word[1:].lower()
    if acronym and word.endswith("s") and word[-2].isupper():
        word = word[:-1]  # MRIs
    folded = fold(word)
    key = normal_form(folded)
    flags = (
        STOP * (folded in STOP_WORDS)
        | NUMBER * folded.isdigit()
        | ACRONYM * acronym
        | CAPITALISED * word[0].isupper()
        | HAS_LOWER * (word != word.upper())
        | ONE_LETTER * (len(word) == 1)
    )
    return _PACKED.pack(hash_text(_stemmer.stemWord(key)), hash_text(key), hash_text(folded), hash_text(word), flags)
