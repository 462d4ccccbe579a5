"""Abbreviations that a text defines: `multiple sclerosis (MS)`, or `MS (multiple sclerosis)`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wsd.arrays import Hashes, Ints
from wsd.text.matching import Matches
from wsd.text.phrases import phrases_at
from wsd.text.spelling import fold
from wsd.text.stop_words import STOP_WORDS
from wsd.text.tokens import CASELESS, CLOSE, COMMA, HYPHEN, OPEN, SENTENCE, SPACE, SYMBOL, Tokens
from wsd.text.words import ACRONYM, CAPITALISED, NUMBER

_MOST_SHORT_TOKENS = 5
_MOST_LONG_TOKENS = 14
# The numbers and letters that may be joined to the front of a long form: 3,4-dihydroxy.
_SHORT_PREFIXES = 3
_SHORT_FORM = re.compile(r"[^\W_][\w,/'’+-]{1,11}( ([IVX]+|\d+))?")
_BREAK = SPACE | OPEN | CLOSE | SENTENCE


class Definitions(NamedTuple):
    """In the order of the text. Each form covers the tokens from its `first` up to its `stop`."""

    short_first: Ints
    short_stop: Ints
    long_first: Ints
    long_stop: Ints
    #: The short form's spelling.
    spelling: Hashes


def find_definitions(texts: Sequence[str], tokens: Tokens, matches: Matches) -> Definitions:
    reader = _Reader("".join(texts), tokens, matches)
    found = [pair for bracket in _brackets(tokens) if (pair := reader.definition(*bracket))]
    return _definitions(tokens, np.array(found, np.int64).reshape(-1, 4))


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


def aligns(short: str, words: Sequence[str]) -> bool:
    """Whether the short form's letters come in order in the words, beginning with the first."""
    letters = iter("".join(words))
    return short[:1] == words[0][:1] and all(letter in letters for letter in short)


def _brackets(tokens: Tokens) -> list[list[int]]:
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
    breaks = (np.flatnonzero(gap & kind > 0) for kind in (SENTENCE, _BREAK))
    clause, word = (np.maximum(it[np.searchsorted(it, first) - 1], first - _MOST_LONG_TOKENS) for it in breaks)
    brackets: list[list[int]] = np.column_stack([first, stop, clause, word]).tolist()
    return brackets


class _Reader:
    def __init__(self, joined: str, tokens: Tokens, matches: Matches) -> None:
        self.joined, self.tokens = joined, tokens
        self.term_ending_at = np.full(len(tokens.gap) + 1, -1)
        self.term_ending_at[matches.stop] = matches.first

    def definition(self, first: int, stop: int, clause: int, word: int) -> tuple[int, int, int, int] | None:
        if (short := self._short_form(first, stop)) and (
            start := self._long_form_start(short, clause, first)
        ) is not None:
            return first, stop, start, first
        if short := self._short_form(word, first):
            words = self._words(first, stop)
            # A bracket may hold anything, so the words must be mostly those that the letters stand for.
            fits = len(words) <= len(short) + 1 and len("".join(words)) > 2 * len(short)
            if fits and aligns(short, words):
                return word, first, first, stop
        return None

    def _words(self, first: int, stop: int) -> list[str]:
        bounds = zip(self.tokens.start[first:stop].tolist(), self.tokens.end[first:stop].tolist(), strict=True)
        words = [self.joined[start:end] for start, end in bounds]
        return spaced.lower().split(" ") if (spaced := " ".join(words)).isascii() else list(map(fold, words))

    def _short_form(self, first: int, stop: int) -> str:
        """The letters of a short form, or nothing if the tokens are not one."""
        written = self.joined[self.tokens.start.item(first) : self.tokens.end.item(stop - 1)]
        return _letters_of_short_form(written, self.tokens.flags.item(first) & CASELESS > 0)

    def _long_form_start(self, short: str, lowest: int, stop: int) -> int | None:
        term, most = self.term_ending_at.item(stop), min(len(short) + 5, 2 * len(short) + 1)
        lowest = max(lowest, min(stop - most - _SHORT_PREFIXES, term if term >= 0 else stop))
        words, term = self._words(lowest, stop), term - lowest
        if words[-1] in STOP_WORDS and len(words[-1]) > 1:
            return None
        reach = max(len(words) - most, 0)
        starts = [at for at in range(len(words) - 1, reach - 1, -1) if words[at][:1] == short[:1]]
        aligned = [
            at
            for at in starts
            if words[at] not in STOP_WORDS and aligns(short, words[at:]) and "".join(words[at:]) != short
        ]
        if aligned:
            # Of several, the one whose initials are the short form: small cell lung carcinoma.
            start = (
                aligned[0]
                if len(aligned) == 1
                else next((at for at in aligned if _initials(words[at:]) == short), aligned[0])
            )
            while (
                start > 0
                and not self.tokens.gap.item(lowest + start) & (_BREAK | SYMBOL)
                and len(words[start - 1]) <= 2
            ):
                start -= 1  # 5-fluorouracil
            return lowest + (term if 0 <= term <= start else start)
        # The letters need not all be there when a term stands before them: methotrexate (MXT).
        if term >= 0 and _resembles(short, words[term:]):
            return lowest + term
        return None


@lru_cache(2**14)
def _letters_of_short_form(written: str, caseless: bool) -> str:
    if not _SHORT_FORM.fullmatch(written):
        return ""
    capitals = sum(map(str.isupper, written))
    # Ala and Glu are short forms, and Abbott is not.
    brief = len(written) <= 4 and (capitals or caseless)
    if not (brief or capitals + ("-" in written[:3]) > 1 or written[1:] != written[1:].lower()):
        return ""
    singular = written[:-1] if written[-1] == "s" and written[-2].isupper() else written
    return "".join(filter(str.isalpha, fold(singular)))


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words if word not in STOP_WORDS)


def _resembles(short: str, words: Sequence[str]) -> bool:
    letters = "".join(words)
    lacking = sum(letter not in letters for letter in short)
    return len(letters) > len(short) + 1 and short[0] in _initials(words) and lacking <= (len(short) > 2)
