"""The spans that the default method resolves, and what their form alone says about each."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wsd.arrays import Bools, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import group_offsets, members, owners_of
from wsd.mentions import Batch, Given, MentionFinder
from wsd.snapshot import Snapshot
from wsd.spans import Spans, in_order, token_spans
from wsd.text.abbreviations import Definitions, asides, find_definitions, with_bare_forms
from wsd.text.phrases import Phrases, phrases_at
from wsd.text.tokens import CASELESS, SENTENCE, Tokens
from wsd.text.words import ACRONYM, CAPITALISED, HAS_LOWER, NUMBER, ONE_LETTER

#: What was asked: a choice among given senses, a word's sense, or all words.
GIVEN, ASKED, ALL_WORDS = MODES = range(3)
#: How the span is written: cold, Ala, MS.
WORD, SHORT_CAPITALISED, CAPITALS = SHAPES = range(3)


class Readings(NamedTuple):
    spans: Spans
    phrases: Phrases
    given: Given
    mode: Ints
    shape: Ints
    #: In a run over all words: the span is no term, and is reported only if it resolves.
    tentative: Bools
    #: The tokens of the long form, where the document defines the span; else an empty run.
    long_first: Ints
    long_stop: Ints
    #: The match of a longer term that the span is part of, or -1.
    enclosing: Ints
    #: The match of a term that the document puts the span in brackets after, without defining it; or -1.
    beside: Ints


def read_spans(finder: MentionFinder, batch: Batch, guess: Callable[[Spans], Spans]) -> Readings:
    """`guess` gives the tentative spans, from those that are certain."""
    tokens, matches = batch.tokens, batch.matches
    definitions = with_bare_forms(tokens, find_definitions(tokens, matches))
    certain = finder.spans(batch, _defined_uses(tokens, definitions))
    guesses = finder.wanted(batch, guess(certain))
    spans = in_order([certain, guesses])
    spans = spans.take(~(batch.all_words[spans.document] & _in_heading(tokens, spans)))
    phrases, given = phrases_at(tokens, spans.first, spans.stop), finder.given(batch, spans)
    all_words = batch.all_words[spans.document]
    definition = _definition_of(tokens, definitions, spans, phrases)
    loose = asides(tokens, matches)
    aside = np.where(definition < 0, _definition_of(tokens, loose, spans, phrases), -1)
    match = np.searchsorted(matches.first, spans.first, side="right") - 1
    first, stop = np.append(matches.first, 0)[match], np.append(matches.stop, 0)[match]
    return Readings(
        spans=spans,
        phrases=phrases,
        given=given,
        mode=np.where(given.is_given, GIVEN, np.where(all_words, ALL_WORDS, ASKED)),
        shape=_shapes(finder.snapshot, tokens, spans, phrases),
        tentative=all_words & _among(spans.keys(), np.sort(guesses.keys())),
        long_first=np.append(definitions.long_first, 0)[definition],
        long_stop=np.append(definitions.long_stop, 0)[definition],
        enclosing=np.where(
            (stop >= spans.stop) & (stop - first > spans.stop - spans.first) & (spans.first < spans.stop), match, -1
        ),
        beside=np.append(np.searchsorted(matches.first, loose.long_first), -1)[aside],
    )


def _among(keys: Ints, ordered: Ints) -> Bools:
    found: Bools = np.append(ordered, -1)[np.searchsorted(ordered, keys)] == keys
    return found


def _in_document(documents: Ints, hashes: Hashes) -> Hashes:
    return hashes + documents.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)


def _defined_uses(tokens: Tokens, definitions: Definitions) -> Spans:
    """Wherever a defined short form stands in its document."""
    defining = token_spans(tokens, definitions.short_first, definitions.short_stop)
    lengths = defining.stop - defining.first
    keys = _in_document(defining.document, tokens.spelling[defining.first])
    table = KeyTable.of(keys)
    rows = table.rows(_in_document(owners_of(tokens.offsets), tokens.spelling))
    first = np.flatnonzero((rows >= 0) & (tokens.gap > 0))
    # Short forms of different lengths may begin alike, as IL and IL-2 do.
    forms = np.unique(table.rows(keys) << 8 | lengths)
    use, form = members(group_offsets(forms >> 8, len(table.keys)), rows[first])
    first, stop = first[use], np.minimum(first[use] + (forms[form] & 255), len(tokens.gap))
    whole = np.append(tokens.gap, SENTENCE)[stop] > 0
    spans = token_spans(tokens, first[whole], stop[whole])
    return spans.take(_definition_of(tokens, definitions, spans, phrases_at(tokens, spans.first, spans.stop)) >= 0)


def _definition_of(tokens: Tokens, definitions: Definitions, spans: Spans, phrases: Phrases) -> Ints:
    """The latest definition before each span, else the first after it, as in a title; -1 if there is none."""
    defining = token_spans(tokens, definitions.short_first, definitions.short_stop)
    keys = _in_document(defining.document, definitions.spelling)
    table = KeyTable.of(keys)
    defined, rows = table.rows(keys), table.rows(_in_document(spans.document, phrases.spelling))
    order = np.argsort(defined, kind="stable")
    known = np.flatnonzero(rows >= 0)
    latest = np.searchsorted(
        defined[order] << 32 | defining.first[order], rows[known] << 32 | spans.first[known], "right"
    )
    chosen = order[np.maximum(latest - 1, np.searchsorted(defined[order], rows[known]))]
    # Defining WAS says nothing about "was".
    same = phrases_at(tokens, defining.first, defining.stop).written[chosen] == phrases.written[known]
    found = np.full(len(rows), -1)
    found[known] = np.where(same | (phrases.flags[known] & ACRONYM > 0), chosen, -1)
    return found


def _in_heading(tokens: Tokens, spans: Spans) -> Bools:
    """A few words in capitals before a colon, such as MATERIALS AND METHODS. An acronym is shorter."""
    first = np.flatnonzero(tokens.gap & SENTENCE > 0)
    stop = np.append(first[1:], len(tokens.gap))[: len(first)]
    lower = np.append(0, np.cumsum(tokens.flags & (HAS_LOWER | NUMBER) > 0))
    end = tokens.end[stop - 1]
    is_heading = (lower[stop] == lower[first]) & (stop - first <= 4) & (end - tokens.start[first] > 5)
    is_heading &= tokens.codes.take(end, mode="clip") == ord(":")
    return np.append(is_heading, False)[np.searchsorted(first, spans.first, side="right") - 1]


def _shapes(snapshot: Snapshot, tokens: Tokens, spans: Spans, phrases: Phrases) -> Ints:
    length, flags = spans.end - spans.start, phrases.flags
    opens_sentence = np.append(tokens.gap, 0)[spans.first] & SENTENCE > 0
    is_short = (flags & CAPITALISED > 0) & (length <= np.where(opens_sentence, 3, 4))
    first_flags = np.append(tokens.flags, 0)[spans.first] * (spans.first < spans.stop)
    is_short |= (first_flags & (ONE_LETTER | CAPITALISED) == ONE_LETTER | CAPITALISED) & (length <= 4)
    shape = np.where(flags & ACRONYM > 0, CAPITALS, np.where(is_short, SHORT_CAPITALISED, WORD))
    # Where case says nothing, a short span is an acronym unless the vocabulary knows it as a word.
    caseless = np.flatnonzero(flags & CASELESS)
    is_word = snapshot.proposals.phrases.rows(phrases.key[caseless]) >= 0
    shape[caseless] = np.where(is_word | (length[caseless] > 5), WORD, CAPITALS)
    return shape
