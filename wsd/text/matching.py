"""Finding the vocabulary's terms in tokens, longest first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Flags, Ints, compiled, inlined
from wsd.arrays.keys import find
from wsd.arrays.ragged import group_offsets, members, run_starts
from wsd.text.phrases import Phrases, extend, may_be_acronym, phrase_flags, phrase_hash, phrases_at
from wsd.text.term_forms import INVERTED
from wsd.text.term_index import TermIndex
from wsd.text.tokens import CASELESS, SENTENCE, SPACE, Tokens
from wsd.text.words import ACRONYM, CAPITALISED, NUMBER, ONE_LETTER, STOP


class Senses(NamedTuple):
    """For each of some phrases, a run of concepts."""

    offsets: Ints
    concept: Ints


class Matches(NamedTuple):
    """Terms that do not overlap, in order. Each covers the tokens from `first` up to `stop`."""

    first: Ints
    stop: Ints
    phrases: Phrases
    senses: Senses


def match_terms(index: TermIndex, tokens: Tokens) -> Matches:
    first, stop = _longest_matches(index, tokens, index.phrases.rows(tokens.key), index.prefixes.rows(tokens.key))
    phrases = phrases_at(tokens, first, stop)
    return Matches(first, stop, phrases, senses_of(index, phrases))


def senses_of(index: TermIndex, phrases: Phrases, *, in_text: bool = True) -> Senses:
    """The concepts that each phrase names. Those spelled as the phrase is push the others out."""
    owners, entries = fitting_entries(index, phrases, in_text=in_text)
    exact = index.spelling[entries] == phrases.spelling[owners].astype(np.uint32)
    keep = exact | (np.bincount(owners[exact], minlength=len(phrases.key)) == 0)[owners]
    owners, concepts = owners[keep], index.concept[entries[keep]]
    distinct = run_starts(owners, concepts)
    return Senses(group_offsets(owners[distinct], len(phrases.key)), concepts[distinct])


def fitting_entries(index: TermIndex, phrases: Phrases, *, in_text: bool = True) -> tuple[Ints, Ints]:
    """Pairs of a phrase and an entry of the index."""
    rows = index.phrases.rows(phrases.key)
    owners, entries = members(index.offsets, rows)  # Row -1 is an empty run.
    # Someone who looks a term up need not type its capitals, and may give it inverted.
    flags = phrases.flags[owners] if in_text else np.full(len(owners), CASELESS, np.uint8)
    fit = _fitting(index, entries, phrases.spelling[owners].astype(np.uint32), flags)
    if not in_text:
        fit |= index.origin[entries] == INVERTED
    return owners[fit], entries[fit]


@inlined
def fits(origin: int, acronym: bool, same_spelling: bool, flags: int) -> bool:
    """Whether an entry may be what a phrase with these word flags means."""
    if origin == INVERTED or flags & (NUMBER | ONE_LETTER):
        return False
    if flags & STOP:
        return acronym and same_spelling and flags & (ACRONYM | CASELESS) == ACRONYM  # WHO, but not who
    return not acronym or (same_spelling and may_be_acronym(flags))  # AIDS, but neither aids nor AID


@inlined
def _is_article(flags: int, gap: int, spaced: bool) -> bool:
    """The A of "A DNA vaccine", unlike that of "with A DNA" or "A-DNA"."""
    unmarked = not flags & CAPITALISED or gap & SENTENCE > 0
    return bool(flags & (STOP | ONE_LETTER) == STOP | ONE_LETTER and spaced and unmarked)


@compiled
def _fitting(index: TermIndex, entries: Ints, spelling: NDArray[np.uint32], flags: Flags) -> Bools:
    fit = np.empty(len(entries), np.bool_)
    for i, entry in enumerate(entries):
        fit[i] = fits(index.origin[entry], index.acronym[entry], index.spelling[entry] == spelling[i], flags[i])
    return fit


@compiled
def _longest_matches(index: TermIndex, tokens: Tokens, as_term: Ints, as_prefix: Ints) -> tuple[Ints, Ints]:
    """The last two are each token's rows in the index, which are quicker to find all together."""
    firsts, stops = np.empty(len(tokens.key), np.int64), np.empty(len(tokens.key), np.int64)
    keys, buckets, gaps = index.phrases.keys, index.phrases.buckets, tokens.gap
    # Arrays are taken out of their tuples once, since Numba counts a reference to every member at each use.
    prefixes, prefix_buckets = index.prefixes
    words, spellings, word_flags = tokens.key, tokens.spelling, tokens.flags
    entries, origins, acronyms, entry_spellings = index.offsets, index.origin, index.acronym, index.spelling
    count = 0
    for text in range(len(tokens.offsets) - 1):
        first, text_stop = tokens.offsets[text], tokens.offsets[text + 1]
        while first < text_stop:
            longest, stop, key, row, prefix = first, first + 1, words[first], as_term[first], as_prefix[first]
            if max(row, prefix) < 0:
                first += 1
                continue
            spaced = stop < text_stop and gaps[stop] == SPACE
            # A term neither starts nor ends inside a word such as CD4.
            may_start = gaps[first] > 0 and not _is_article(word_flags[first], gaps[first], spaced)
            while may_start:
                if row >= 0 and (stop == text_stop or gaps[stop]):
                    spelling = np.uint32(phrase_hash(spellings, gaps, first, stop))
                    flags = phrase_flags(word_flags, first, stop)
                    for entry in range(entries[row], entries[row + 1]):
                        if fits(origins[entry], acronyms[entry], entry_spellings[entry] == spelling, flags):
                            longest = stop
                if stop == text_stop or prefix < 0:
                    break
                key = extend(key, gaps[stop], words[stop])
                row, prefix, stop = find(keys, buckets, key), find(prefixes, prefix_buckets, key), stop + 1
            if longest > first:
                firsts[count], stops[count] = first, longest
                count += 1
            first = max(longest, first + 1)
    return firsts[:count], stops[:count]
