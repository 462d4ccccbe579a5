"""The spans that the default method resolves, and what their form alone says about each."""

from typing import NamedTuple

import numpy as np

from wsd.arrays import Bools, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import group_offsets, members, owners_of
from wsd.arrays.ragged import spans as ranges
from wsd.knowledge.candidates import proposed_as_acronym, proposed_as_word, proposed_by_stems
from wsd.mentions import Batch, Given, MentionFinder
from wsd.snapshot import Snapshot
from wsd.spans import Spans, in_order, token_spans
from wsd.text.abbreviations import Definitions, asides, find_definitions, with_bare_forms
from wsd.text.bags import bags_at
from wsd.text.origins import STANDS_FOR_TERM, Origin
from wsd.text.phrases import Phrases, phrases_at
from wsd.text.tokens import CASELESS, HYPHEN, JOINING, SENTENCE, Tokens
from wsd.text.words import ACRONYM, CAPITALISED, HAS_LOWER, NUMBER, ONE_LETTER, STOP, describe_words

#: What was asked: a choice among given senses, a word's sense, or all words.
GIVEN, ASKED, ALL_WORDS = MODES = range(3)
#: How the span is written: cold, Ala, MS.
WORD, SHORT_CAPITALISED, CAPITALS = SHAPES = range(3)

_LONGEST_RUN = 4
# The stop words that a run may hold: "cancer of the lung".
_LINKING = describe_words(["of", "in", "the", "to"]).spelling
# A shorter word shares its stem with too many others: organ, organic, organization.
_SHORTEST_STEMMED = 7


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


def read_spans(finder: MentionFinder, batch: Batch) -> Readings:
    tokens, matches = batch.tokens, batch.matches
    texts = [document.text for document in batch.documents]
    definitions = with_bare_forms(tokens, find_definitions(texts, tokens, matches))
    certain = finder.spans(batch, _defined_uses(tokens, definitions))
    guesses = finder.wanted(batch, _tentative(finder.snapshot, batch, certain))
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
        tentative=all_words & np.isin(spans.first << 32 | spans.stop, guesses.first << 32 | guesses.stop),
        long_first=np.append(definitions.long_first, 0)[definition],
        long_stop=np.append(definitions.long_stop, 0)[definition],
        enclosing=np.where(
            (stop >= spans.stop) & (stop - first > spans.stop - spans.first) & (spans.first < spans.stop), match, -1
        ),
        beside=np.append(np.searchsorted(matches.first, loose.long_first), -1)[aside],
    )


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


def _tentative(snapshot: Snapshot, batch: Batch, certain: Spans) -> Spans:
    """Acronyms, and runs of a few words that may stand for a term."""
    tokens = batch.tokens
    gap, flags = np.append(tokens.gap, SENTENCE), np.append(tokens.flags, STOP)
    # A word runs on over what is glued to it, and over a hyphen to a number.
    bounds = np.flatnonzero((gap > 0) & ~((gap == HYPHEN) & (flags & NUMBER > 0)))
    first, stop = bounds[:-1], bounds[1:]
    wanted = batch.all_words[owners_of(tokens.offsets)[first]]
    content = wanted & (flags[first] & (STOP | NUMBER | ONE_LETTER) == 0)
    span, covered = ranges(certain.first, certain.stop)
    within = np.full(len(gap), -1)
    within[covered] = span
    free = within[first] < 0
    # A run may take in whole terms, but no part of one, and must be more than a term.
    opens, closes = np.append(certain.first, -1)[within[first]], np.append(certain.stop, -1)[within[first]]
    may_start, may_end = free | (opens == first), free | (closes == stop)
    letter = flags[first] & (ONE_LETTER | CAPITALISED) == ONE_LETTER | CAPITALISED
    # A lone capital may be an element if it has a charge or a count: K+, N2O.
    formula = letter & ((stop - first > 1) | (tokens.codes.take(tokens.end[first], mode="clip") == ord("+")))
    formula &= tokens.end[first] < tokens.text_offsets[owners_of(tokens.offsets)[first] + 1]
    initial = wanted & letter & (tokens.codes.take(tokens.end[first], mode="clip") == ord("."))
    singles = np.flatnonzero(free & wanted & (content | formula | (flags[first] & ACRONYM > 0)))
    starts, ends, running = [singles], [singles], np.flatnonzero((content | initial) & may_start)
    closing = content | letter | (flags[first] & NUMBER > 0)
    goes_on = (closing | np.isin(tokens.spelling[first], _LINKING)) & (gap[first] & ~np.uint8(JOINING) == 0)
    goes_on, may_end = np.append(goes_on, False), may_end & closing
    for more in range(1, _LONGEST_RUN):
        running = running[goes_on[running + more]]
        whole = running[may_end[running + more] & (closes[running] != stop[running + more])]
        starts.append(whole)
        ends.append(whole + more)
    first, stop = first[np.concatenate(starts)], stop[np.concatenate(ends)]
    phrases = phrases_at(tokens, first, stop)
    is_short = (phrases.flags & CAPITALISED > 0) & (tokens.end[stop - 1] - tokens.start[first] <= 3)
    keep = (np.arange(len(first)) < len(singles)) & (phrases.flags & CASELESS == 0)
    keep &= (phrases.flags & ACRONYM > 0) | is_short
    known = proposed_as_acronym(snapshot.proposals, phrases, np.pad(formula[singles], (0, len(first) - len(singles))))
    keep[np.flatnonzero(formula[singles])] = False
    keep[known.phrase[known.origins & Origin.KNOWN_ABBREVIATION.value > 0]] = True
    likeliest = proposed_as_word(snapshot.proposals, phrases, 2)
    keep[likeliest.phrase[likeliest.origins & STANDS_FOR_TERM.value > 0]] = True
    stemmed = may_be_stemmed(phrases, stop - first, tokens.end[stop - 1] - tokens.start[first])
    keep[proposed_by_stems(snapshot.proposals, bags_at(tokens, first, stop), stemmed * 1).phrase] = True
    return token_spans(tokens, first[keep], stop[keep])


def may_be_stemmed(phrases: Phrases, tokens: Ints, letters: Ints) -> Bools:
    return (phrases.flags & ACRONYM == 0) & ((tokens > 1) | (letters >= _SHORTEST_STEMMED))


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
    is_word = snapshot.proposals.phrases.rows(phrases.key) >= 0
    return np.where(flags & CASELESS > 0, np.where(is_word | (length > 5), WORD, CAPITALS), shape)
