"""Texts as tokens: runs of letters, runs of digits, and single Greek letters."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags, Hashes, Ints, compiled
from wsd.arrays.ragged import offsets_of
from wsd.text import characters as char
from wsd.text.words import ACRONYM, CAPITALISED, HAS_LOWER, NUMBER, ONE_LETTER, STOP, Words, describe_words

# What stands between a token and the one before it. With none of these the two are glued, as in CD4.
HYPHEN, SPACE, COMMA, OPEN, CLOSE, SYMBOL, SENTENCE = (1 << bit for bit in range(7))
JOINING = HYPHEN | SPACE

#: Added to a word's flags where letter case says nothing: in capitals, or in text with none.
CASELESS = 64
# Fewer words in capitals are more likely acronyms than shouting.
_SHOUTED_WORDS = 3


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


def tokenise(texts: Sequence[str], stoplist: Collection[str] = ()) -> Tokens:
    """`stoplist` holds regular expressions for further stop words."""
    joined = "".join(texts)
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    text_offsets = offsets_of([len(text) for text in texts])
    offsets, start, end, gap, hashes = _split(codes, char.classes_for(codes), text_offsets)
    word, first_use = _distinct(hashes)
    bounds = zip(start[first_use].tolist(), end[first_use].tolist(), strict=True)
    written = [joined[a:b] for a, b in bounds]
    described = describe_words(written)
    if stoplist:
        is_listed = re.compile("|".join(f"(?:{pattern})" for pattern in stoplist)).fullmatch
        described.flags[[place for place, it in enumerate(written) if is_listed(it)]] |= STOP
    words = Words._make(column[word] for column in described)
    _mark_caseless(offsets, gap, words.flags)
    return Tokens(codes, text_offsets, offsets, start, end, gap, **words._asdict())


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
            else:
                gaps[count] = _gap(codes, classes, starts[count - 1], ends[count - 1], start)
            starts[count], ends[count], hashes[count] = start, at, value
            count += 1
        offsets[text + 1] = count
    return offsets, starts[:count].copy(), ends[:count].copy(), gaps[:count].copy(), hashes[:count].copy()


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
def _distinct(hashes: Hashes) -> tuple[Ints, Ints]:
    """Each token's word number, and the first token of each word."""
    bits = int(np.log2(len(hashes) + 1)) + 2
    slots = np.full(1 << bits, -1, np.int32)
    words, first_use = np.empty(len(hashes), np.int64), np.empty(len(hashes), np.int64)
    count = 0
    for token, value in enumerate(hashes):
        slot = np.int64((value * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits))
        while slots[slot] >= 0 and hashes[first_use[slots[slot]]] != value:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            slots[slot], first_use[count] = count, token
            count += 1
        words[token] = slots[slot]
    return words, first_use[:count]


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
