"""Abbreviations that a text defines: `multiple sclerosis (MS)`, or `MS (multiple sclerosis)`."""

from typing import NamedTuple

import numpy as np

from wsd.arrays import Hashes, Ints
from wsd.text.characters import tables_for
from wsd.text.long_forms import BREAK, Text, defined_at
from wsd.text.matching import Matches
from wsd.text.phrases import phrases_at
from wsd.text.tokens import CASELESS, CLOSE, COMMA, HYPHEN, OPEN, SENTENCE, SPACE, Tokens
from wsd.text.words import ACRONYM, CAPITALISED, NUMBER

_MOST_SHORT_TOKENS = 5
_MOST_LONG_TOKENS = 14


class Definitions(NamedTuple):
    """In the order of the text. Each form covers the tokens from its `first` up to its `stop`."""

    short_first: Ints
    short_stop: Ints
    long_first: Ints
    long_stop: Ints
    #: The short form's spelling.
    spelling: Hashes


def find_definitions(tokens: Tokens, matches: Matches) -> Definitions:
    term = np.full(len(tokens.gap) + 1, -1)
    term[matches.stop] = matches.first
    text = Text(tokens.codes, *tables_for(tokens.codes), tokens.start, tokens.end, tokens.gap, tokens.flags, term)
    return _definitions(tokens, np.array(defined_at(text, _brackets(tokens)), np.int64).reshape(-1, 4))


def with_bare_forms(tokens: Tokens, definitions: Definitions) -> Definitions:
    """Defining 5-FU also defines FU."""
    rows = np.column_stack(definitions[:4])
    first, stop = definitions.short_first, definitions.short_stop
    numbered = np.flatnonzero((stop - first == 2) & (tokens.flags[first] & NUMBER > 0))
    numbered = numbered[(tokens.gap[first[numbered] + 1] == HYPHEN) & (tokens.flags[first[numbered] + 1] & ACRONYM > 0)]
    return _definitions(tokens, np.concatenate([rows, rows[numbered] + [1, 0, 0, 0]]))


def asides(tokens: Tokens, matches: Matches) -> Definitions:
    """Acronyms that stand alone in a bracket after a term, whether or not their letters fit it: etoposide (VP)."""
    gap = np.append(tokens.gap, SENTENCE)
    term = np.flatnonzero(gap[matches.stop] & (OPEN | SENTENCE) == OPEN)
    first, word_ends = matches.stop[term], np.flatnonzero(gap > HYPHEN)
    stop = word_ends[np.searchsorted(word_ends, first, side="right")]
    alone = (gap[stop] & (CLOSE | SENTENCE) > 0) & (phrases_at(tokens, first, stop).flags & ACRONYM > 0)
    return _definitions(tokens, np.column_stack([first, stop, matches.first[term], first])[alone])


def _definitions(tokens: Tokens, rows: Ints) -> Definitions:
    short_first, short_stop, long_first, long_stop = rows[np.lexsort(rows.T[::-1])].T
    spelling = phrases_at(tokens, short_first, short_stop).spelling
    return Definitions(short_first, short_stop, long_first, long_stop, spelling)


def _brackets(tokens: Tokens) -> Ints:
    """The tokens of each bracket up to its first break, where it or the word before may be a short form.

    With each come the first tokens of the clause and of the word before it.
    """
    gap, flags = tokens.gap, tokens.flags
    first = np.flatnonzero(gap & (OPEN | SENTENCE) == OPEN)
    ends = (gap & (CLOSE | SENTENCE) > 0) | (gap & (COMMA | SPACE) == COMMA | SPACE)
    ends = np.append(np.flatnonzero(ends), len(gap))
    stop = ends[np.searchsorted(ends, first, side="right")]
    marked = np.append(0, np.cumsum((flags & (ACRONYM | CAPITALISED | CASELESS) > 0) & (flags & NUMBER == 0)))
    inside = (stop - first <= _MOST_SHORT_TOKENS) & (marked[stop] > marked[first])
    before = (stop - first <= _MOST_LONG_TOKENS) & (marked[first] > marked[np.maximum(first - 2, 0)])
    first, stop = first[inside | before], stop[inside | before]
    breaks = (np.flatnonzero(gap & kind > 0) for kind in (SENTENCE, BREAK))
    clause, word = (np.maximum(it[np.searchsorted(it, first) - 1], first - _MOST_LONG_TOKENS) for it in breaks)
    return np.column_stack([first, stop, clause, word])
