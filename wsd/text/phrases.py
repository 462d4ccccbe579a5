"""Runs of tokens as hashes, so that a term and its use in a text compare equal."""

from typing import NamedTuple

import numpy as np

from wsd.arrays import Flags, Hashes, Ints, compiled, inlined
from wsd.arrays.keys import mix
from wsd.text.tokens import CASELESS, JOINING, SENTENCE, Tokens
from wsd.text.words import ACRONYM, NUMBER, ONE_LETTER, STOP


class Phrases(NamedTuple):
    key: Hashes
    spelling: Hashes
    written: Hashes
    #: The flags of the phrase's one word, as in HIV-1; with several words, only CASELESS.
    flags: Flags


def phrases_at(tokens: Tokens, first: Ints, stop: Ints) -> Phrases:
    return Phrases(*_phrases(tokens, first.astype(np.int64), stop.astype(np.int64)))


def whole_phrases(tokens: Tokens) -> Phrases:
    return phrases_at(tokens, tokens.offsets[:-1], tokens.offsets[1:])


@inlined
def extend(key: np.uint64, gap: int, word: np.uint64) -> np.uint64:
    """Hyphens and spaces are alike. Other punctuation matches only a term that has some there."""
    separator = 2 if gap & SENTENCE else 1 if gap & ~JOINING else 0
    return mix(key + np.uint64(separator), word)


@inlined
def phrase_hash(words: Hashes, gaps: Flags, first: int, stop: int) -> np.uint64:
    value = words[first] if first < stop else np.uint64(0)
    for token in range(first + 1, stop):
        value = extend(value, gaps[token], words[token])
    return value


@inlined
def phrase_flags(flags: Flags, first: int, stop: int) -> int:
    found = words = 0
    for token in range(first, stop):
        if not flags[token] & (NUMBER | ONE_LETTER):
            found, words = flags[token], words + 1
    if words == 1:
        return found if stop - first == 1 else found & ~STOP
    return flags[first] if stop - first == 1 else found & CASELESS


@inlined
def may_be_acronym(flags: int) -> bool:
    return bool(flags & (ACRONYM | CASELESS))


@compiled
def _phrases(tokens: Tokens, first: Ints, stop: Ints) -> tuple[Hashes, Hashes, Hashes, Flags]:
    hashes, flags = np.empty((3, len(first)), np.uint64), np.empty(len(first), np.uint8)
    for i in range(len(first)):
        hashes[0, i] = phrase_hash(tokens.key, tokens.gap, first[i], stop[i])
        hashes[1, i] = phrase_hash(tokens.spelling, tokens.gap, first[i], stop[i])
        hashes[2, i] = phrase_hash(tokens.written, tokens.gap, first[i], stop[i])
        flags[i] = phrase_flags(tokens.flags, first[i], stop[i])
    return hashes[0], hashes[1], hashes[2], flags


@compiled
def prefix_keys(tokens: Tokens) -> Hashes:
    """The key of every beginning of every text, short of the whole."""
    keys = np.empty(len(tokens.key), np.uint64)
    count = 0
    for text in range(len(tokens.offsets) - 1):
        first = tokens.offsets[text]
        for token in range(first, tokens.offsets[text + 1] - 1):
            word = tokens.key[token]
            keys[count] = word if token == first else extend(keys[count - 1], tokens.gap[token], word)
            count += 1
    return keys[:count]
