"""Spans of a batch of documents: those that were asked about, and how overlaps are settled."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cypher.errors import InputError
from wsd.arrays import Bools, Ints, compiled, stacked
from wsd.arrays.ragged import run_starts
from wsd.documents import Document
from wsd.text.phrases import phrases_at, whole_phrases
from wsd.text.tokens import Tokens, tokenise
from wsd.text.words import ACRONYM

_OPENING, _CLOSING = tuple(b"(["), tuple(b")]")


class Spans(NamedTuple):
    """`start` and `end` count within the document; `first` and `stop` are tokens of the batch."""

    document: Ints
    start: Ints
    end: Ints
    first: Ints
    stop: Ints

    def take(self, which: NDArray[Any]) -> "Spans":
        return Spans._make(column[which] for column in self)

    def keys(self) -> Ints:
        """One number for each, which is the same for the same tokens."""
        return self.first << 32 | self.stop


def in_order(parts: Sequence[Spans]) -> Spans:
    """All the distinct spans, by where they start, and the longest first."""
    spans = stacked(parts)
    # The parts are mostly in order already, which a stable sort by one key makes use of.
    place = spans.document << 32 | spans.start
    order = np.argsort(place, kind="stable")
    place = place[order]
    rank = np.cumsum(np.diff(place, prepend=place[:1]) > 0)
    keys = (rank << 32) - spans.end[order]
    longest_first = np.argsort(keys, kind="stable")
    return spans.take(order[longest_first[run_starts(keys[longest_first])]])


def token_spans(tokens: Tokens, first: Ints, stop: Ints) -> Spans:
    document = np.searchsorted(tokens.offsets, first, side="right") - 1
    shift = tokens.text_offsets[document]
    end = tokens.end[stop - 1]
    end = _with_closing_bracket(tokens.codes, tokens.start[first], end, tokens.text_offsets[document + 1])
    return Spans(document, tokens.start[first] - shift, end - shift, first, stop)


@compiled
def _with_closing_bracket(codes: NDArray[np.uint32], starts: Ints, ends: Ints, text_ends: Ints) -> Ints:
    """The bracket that closes a term such as poly(A) or CO(2) is part of it."""
    for span in range(len(ends)):
        if ends[span] < text_ends[span] and codes[ends[span]] in _CLOSING:
            depth = 0
            for code in codes[starts[span] : ends[span]]:
                depth += (code in _OPENING) - (code in _CLOSING)
            ends[span] += depth > 0
    return ends


def wants_all_words(documents: Sequence[Document]) -> Bools:
    return np.array([document.start is None and not document.targets for document in documents], bool)


def asked_spans(documents: Sequence[Document], tokens: Tokens) -> list[Spans]:
    """The given spans, and the uses of the targets."""
    parts = [_given_spans(documents, tokens)]
    by_target = defaultdict(list)
    for number, document in enumerate(documents):
        for target in document.targets if document.start is None else ():
            by_target[target].append(number)
    for target, wanting in by_target.items():
        uses = uses_of(target, tokens)
        parts.append(uses.take(np.isin(uses.document, wanting)))
    return parts


def outermost(spans: Spans) -> Bools:
    """Of spans in order, those that begin after all that went before have ended."""
    return spans.first >= np.append(0, np.maximum.accumulate(spans.stop))[:-1]


def uses_of(target: str, tokens: Tokens) -> Spans:
    """Where `target` stands as whole words, inflected or not."""
    word = tokenise([target])
    if not (length := len(word.key)):
        raise InputError(f"The target {target!r} has no letter or digit. Give a word.")
    first = np.flatnonzero((tokens.key == word.key[0]) & (tokens.gap > 0))
    text_stop = tokens.offsets[np.searchsorted(tokens.offsets, first, side="right")]
    first = first[(first + length <= text_stop) & (np.append(tokens.gap, 1).take(first + length, mode="clip") > 0)]
    wanted, found = whole_phrases(word), phrases_at(tokens, first, first + length)
    same = found.spelling == wanted.spelling if wanted.flags[0] & ACRONYM else found.key == wanted.key
    return token_spans(tokens, first[same], first[same] + length)


def _given_spans(documents: Sequence[Document], tokens: Tokens) -> Spans:
    given = [(number, it.start, it.end) for number, it in enumerate(documents) if it.start is not None]
    document, start, end = np.array(given, np.int64).reshape(-1, 3).T
    shift = tokens.text_offsets[document]
    first = np.searchsorted(tokens.end, start + shift, side="right")
    return Spans(document, start, end, first, np.searchsorted(tokens.start, end + shift))
