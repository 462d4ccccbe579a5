"""Texts as tokens: runs of letters, runs of digits, and single Greek letters."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags, Hashes, Ints, compiled, inlined
from wsd.arrays.keys import KeyTable, distinct, mix
from wsd.arrays.ragged import offsets_of
from wsd.text import characters as char
from wsd.text.words import ACRONYM, CAPITALISED, HAS_LOWER, NUMBER, ONE_LETTER, STOP, Words, packed_words

# What stands between a token and the one before it. With none of these the two are glued, as in CD4.
HYPHEN, SPACE, COMMA, OPEN, CLOSE, SYMBOL, SENTENCE = (1 << bit for bit in range(7))
JOINING = HYPHEN | SPACE

#: Added to a word's flags where letter case says nothing: in capitals, or in text with none.
CASELESS = 64
# Fewer words in capitals are more likely acronyms than shouting.
_SHOUTED_WORDS = 3
_LONGEST_SYMBOL = 4


class Tokens(NamedTuple):
    """The tokens of many texts, in order. Places count code points in the texts joined together."""

    codes: NDArray[np.uint32]
    text_offsets: Ints
    #: The tokens of text `i` are `offsets[i]` up to `offsets[i + 1]`.
    offsets: Ints
    start: Ints
    end: Ints
    gap: Flags
    flags: Flags
    stem: Hashes
    key: Hashes
    spelling: Hashes
    written: Hashes


class KnownWords(NamedTuple):
    """Words described beforehand, by a hash of their characters."""

    table: KeyTable
    #: A row for each, with the fields of `Words`.
    packed: Hashes


_NONE_KNOWN = KnownWords(KeyTable.of(np.zeros(0, np.uint64)), packed_words([]))


def known_words(texts: Sequence[str]) -> KnownWords:
    joined, _, _, (_, start, end, _, hashes) = _split_texts(texts)
    keys, first = np.unique(hashes, return_index=True)
    return KnownWords(KeyTable.of(keys), packed_words(_written(joined, start[first], end[first])))


def tokenise(texts: Sequence[str], stoplist: Collection[str] = (), known: KnownWords = _NONE_KNOWN) -> Tokens:
    """`stoplist` holds regular expressions for further stop words. `known` only saves time."""
    joined, codes, text_offsets, (offsets, start, end, gap, hashes) = _split_texts(texts)
    word, first = distinct(hashes)
    rows, packed = known.table.rows(hashes[first]), np.empty((len(first), len(Words._fields)), np.uint64)
    packed[rows >= 0], new = known.packed.take(rows[rows >= 0], axis=0), first[rows < 0]
    packed[rows < 0] = packed_words(_written(joined, start[new], end[new]))
    described = Words.of(packed)
    if stoplist:
        is_listed = re.compile("|".join(f"(?:{pattern})" for pattern in stoplist)).fullmatch
        described.flags[[bool(is_listed(it)) for it in _written(joined, start[first], end[first])]] |= STOP
    words = Words._make(column[word] for column in described)
    _mark_caseless(offsets, gap, words.flags)
    return Tokens(codes, text_offsets, offsets, start, end, gap, **words._asdict())


def _split_texts(texts: Sequence[str]) -> tuple[str, NDArray[np.uint32], Ints, tuple[Ints, Ints, Ints, Flags, Hashes]]:
    joined = "".join(texts)
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    text_offsets = offsets_of([len(text) for text in texts])
    return joined, codes, text_offsets, _split(codes, char.tables_for(codes)[0], text_offsets)


def _written(joined: str, start: Ints, end: Ints) -> list[str]:
    return [joined[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]


@compiled
def _split(codes: NDArray[np.uint32], classes: Flags, texts: Ints) -> tuple[Ints, Ints, Ints, Flags, Hashes]:
    offsets = np.zeros(len(texts), np.int64)
    starts, ends = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    gaps, hashes = np.empty(len(codes), np.uint8), np.empty(len(codes), np.uint64)
    count = 0
    for text in range(len(texts) - 1):
        at, stop = texts[text], texts[text + 1]
        while at < stop:
            kind = classes[codes[at]]
            if kind > char.GREEK:
                at += 1
                continue
            start, value = at, np.uint64(codes[at])
            at += 1
            while at < stop:
                following = classes[codes[at]]
                letters = kind <= char.UPPER and following <= char.UPPER
                if not (letters or kind == following == char.DIGIT or following == char.MARK):
                    break
                value = (value ^ (value >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + codes[at]
                at += 1
            if count == offsets[text]:
                gaps[count] = SENTENCE
            elif start == ends[count - 1] + 1 and codes[start - 1] == 32:
                gaps[count] = SPACE
            elif (
                at == start + 1 == ends[count - 1] + 2
                and classes[codes[start - 1]] == char.APOSTROPHE
                and codes[start] | 32 == ord("s")
            ):
                continue  # A possessive belongs to the gap: Crohn's disease is Crohn disease.
            elif start == ends[count - 1] + 1 and _is_subscript(codes, classes, starts[count - 1], start, at, stop):
                gaps[count] = HYPHEN
            else:
                # A subscript's closing bracket belongs to no gap.
                after = ends[count - 1] + (gaps[count - 1] == HYPHEN and codes[starts[count - 1] - 1] == ord("("))
                gaps[count] = _gap(codes, classes, starts[count - 1], after, start)
            starts[count], ends[count], hashes[count] = start, at, mix(value, value >> np.uint64(32))
            count += 1
        offsets[text + 1] = count
    return offsets, starts[:count].copy(), ends[:count].copy(), gaps[:count].copy(), hashes[:count].copy()


@inlined
def _is_subscript(codes: NDArray[np.uint32], classes: Flags, word: int, start: int, end: int, text_end: int) -> bool:
    """PubMed long wrote CaCl₂ as CaCl(2). After a longer word, a number in brackets is a reference."""
    if not (codes[start - 1] == ord("(") and end < text_end and codes[end] == ord(")")):
        return False
    short = start - word <= _LONGEST_SYMBOL + 1 and end - start <= 2
    return bool(short and classes[codes[start]] == char.DIGIT and classes[codes[word]] == char.UPPER)


@compiled
def _gap(codes: NDArray[np.uint32], classes: Flags, previous: int, start: int, stop: int) -> int:
    gap = lines = dashes = 0
    for at in range(start, stop):
        kind = classes[codes[at]]
        lines += kind == char.NEWLINE
        dashes += kind == char.DASH
        if kind == char.BLANK or kind == char.NEWLINE:
            gap |= SPACE
        elif kind == char.DASH or kind == char.APOSTROPHE:
            gap |= HYPHEN
        elif kind == char.PERIOD:
            initial = start - previous == 1 and classes[codes[previous]] == char.UPPER
            if initial and at == start and classes[codes[stop]] == char.LOWER:
                gap |= SPACE  # E. coli
            elif stop - start == 1 and classes[codes[stop]] == char.DIGIT:
                gap |= SYMBOL  # 0.05
            else:
                gap |= SENTENCE
        elif kind == char.FULL_STOP:
            gap |= SENTENCE
        elif kind == char.LIST_COMMA:
            gap |= COMMA
        elif kind == char.OPENING:
            gap |= OPEN
        elif kind == char.CLOSING:
            gap |= CLOSE
        elif kind == char.SYMBOL:
            gap |= SYMBOL
    # A dash between clauses is no hyphen, though one at the end of a wrapped line is.
    if dashes > 1 or (dashes and gap & SPACE and not lines):
        gap |= SYMBOL
    return gap | SENTENCE if lines > 1 else gap


@compiled
def _mark_caseless(offsets: Ints, gaps: Flags, flags: Flags) -> None:
    for text in range(len(offsets) - 1):
        first, stop = offsets[text], offsets[text + 1]
        seen = in_sentence = words = 0
        sentence = first
        for token in range(first, stop + 1):
            if token == stop or gaps[token] & SENTENCE:
                if words >= _SHOUTED_WORDS and not in_sentence & HAS_LOWER:
                    for shouted in range(sentence, token):
                        flags[shouted] |= CASELESS
                sentence, in_sentence, words = token, 0, 0
            if token < stop and not flags[token] & (NUMBER | ONE_LETTER):
                seen |= flags[token]
                in_sentence |= flags[token]
                words += gaps[token] & (SPACE | SENTENCE) > 0 and not gaps[token] & COMMA
        if not seen & (CAPITALISED | ACRONYM):
            for token in range(first, stop):
                flags[token] |= CASELESS
