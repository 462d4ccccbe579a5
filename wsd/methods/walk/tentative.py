"""Spans that are no terms, but may name a concept: acronyms, formulas, and runs of a few words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Flags, Ints, compiled, inlined
from wsd.knowledge.candidates import proposed_as_acronym
from wsd.mentions import Batch
from wsd.methods.walk.passages import Passages
from wsd.methods.walk.subjects import subjects
from wsd.methods.walk.topic_fit import cosines
from wsd.methods.walk.word_features import word_features
from wsd.snapshot import Snapshot
from wsd.spans import Spans, token_spans
from wsd.text.bags import bags_at
from wsd.text.origins import STANDS_FOR_TERM, Origin, described
from wsd.text.phrases import Phrases, phrases_at
from wsd.text.tokens import CASELESS, HYPHEN, JOINING, Tokens
from wsd.text.words import ACRONYM, CAPITALISED, NUMBER, ONE_LETTER, STOP, describe_words

_LONGEST_RUN = 4
# The stop words that a run may hold: "cancer of the lung".
_LINKING = tuple(describe_words(["of", "in", "the", "to"]).spelling)
# A shorter word shares its stem with too many others: organ, organic, organization.
_SHORTEST_STEMMED = 7
_RUN, _SINGLE, _FORMULA = range(3)
_CAPITAL_LETTER, _STANDING = ONE_LETTER | CAPITALISED, STANDS_FOR_TERM.value
_TELLING = STANDS_FOR_TERM | Origin.PART_OF_NAME | Origin.PART_OF_SHORT_TERM


class Guesses(NamedTuple):
    spans: Spans
    #: What an acronym means depends on its document, so its letters alone cannot rule it out.
    is_acronym: Bools
    #: What is known of each before its candidates are gathered: its words, and its likeliest concept.
    inputs: dict[str, NDArray[Any]]


def guesses(snapshot: Snapshot, batch: Batch, passages: Passages, certain: Spans) -> Guesses:
    tokens, proposals = batch.tokens, snapshot.proposals
    first, stop, sort = _runs(tokens, np.flatnonzero(batch.all_words), certain.first, certain.stop)
    phrases, letters = phrases_at(tokens, first, stop), tokens.end[stop - 1] - tokens.start[first]
    looks_short = (phrases.flags & ACRONYM > 0) | (phrases.flags & CAPITALISED > 0) & (letters <= 3)
    is_acronym = (sort == _SINGLE) & looks_short & (phrases.flags & CASELESS == 0)
    known = proposed_as_acronym(proposals, phrases, sort == _FORMULA)
    is_acronym[known.phrase[known.origins & Origin.KNOWN_ABBREVIATION.value > 0]] = True

    bags = bags_at(tokens, first, stop) * may_be_stemmed(phrases, stop - first, letters)
    rows = proposals.phrases.rows(phrases.key), proposals.phrases.rows(bags)
    origins, concept, rivals = _likeliest(proposals.offsets, proposals.concept, proposals.origins, *rows)
    kept = np.flatnonzero(is_acronym | (origins > 0))
    spans, origins, concept = token_spans(tokens, first[kept], stop[kept]), origins[kept], concept[kept]
    vectors, stem = snapshot.knowledge.vectors, passages.stems(spans.stop - 1)
    inputs = {described(it)[0]: origins & it.value > 0 for it in _TELLING} | {
        "rivals": np.log1p(rivals[kept], dtype=np.float32),
        "prior": snapshot.concepts.log_prior[concept],
        "usual sense of the word": cosines(vectors.feature, stem.clip(0), vectors.concept, concept) * (stem >= 0),
    }
    inputs |= word_features(snapshot.knowledge, passages, spans) | subjects(snapshot.kinds.kind[concept])
    return Guesses(spans, is_acronym[kept], inputs)


def may_be_stemmed(phrases: Phrases, tokens: Ints, letters: Ints) -> Bools:
    return (phrases.flags & ACRONYM == 0) & ((tokens > 1) | (letters >= _SHORTEST_STEMMED))


@compiled
def _likeliest(
    offsets: Ints, concepts: Ints, origins: NDArray[np.uint32], as_word: Ints, by_stems: Ints
) -> tuple[NDArray[np.uint32], Ints, Ints]:
    """For each phrase, the origins of its first proposals that stand for a term, one of those, and how many it has."""
    size = len(as_word)
    found, concept, rivals = np.zeros(size, np.uint32), np.zeros(size, np.int64), np.zeros(size, np.int64)
    for phrase in range(size):
        for row, most in ((as_word[phrase], 2), (by_stems[phrase], 1)):
            if row >= 0:
                rivals[phrase] += offsets[row + 1] - offsets[row]
                for at in range(offsets[row], min(offsets[row] + most, offsets[row + 1])):
                    if origins[at] & _STANDING:
                        concept[phrase] = concept[phrase] if found[phrase] else concepts[at]
                        found[phrase] |= origins[at]
    return found, concept, rivals


@compiled
def _runs(tokens: Tokens, texts: Ints, certain_first: Ints, certain_stop: Ints) -> tuple[Ints, Ints, Flags]:
    """Single words outside the certain spans; and runs, which may take in whole spans but no part of one."""
    gaps, flags, spellings, ends, codes = tokens.gap, tokens.flags, tokens.spelling, tokens.end, tokens.codes
    # The certain span that holds each token, as its first and its stop.
    opens, closes = np.full(len(gaps), -1, np.int32), np.full(len(gaps), -1, np.int32)
    for span in range(len(certain_first)):
        for token in range(certain_first[span], certain_stop[span]):
            opens[token], closes[token] = certain_first[span], certain_stop[span]
    firsts, stops = np.empty(len(gaps) * _LONGEST_RUN, np.int64), np.empty(len(gaps) * _LONGEST_RUN, np.int64)
    sorts, count = np.empty(len(firsts), np.uint8), 0
    for text in texts:
        stop, text_stop = tokens.offsets[text], tokens.offsets[text + 1]
        while stop < text_stop:
            first, stop = stop, _word_stop(gaps, flags, stop, text_stop)
            content = not flags[first] & (STOP | NUMBER | ONE_LETTER)
            letter = flags[first] & _CAPITAL_LETTER == _CAPITAL_LETTER
            mark = codes[ends[first]] if letter and ends[first] < tokens.text_offsets[text + 1] else 0
            # A lone capital may be an element if it has a charge or a count: K+, N2O.
            formula = letter and (stop - first > 1 or mark == ord("+"))
            if opens[first] < 0 and (content or formula or flags[first] & ACRONYM):
                firsts[count], stops[count], sorts[count] = first, stop, _FORMULA if formula else _SINGLE
                count += 1
            if not (content or mark == ord(".")) or 0 <= opens[first] < first:
                continue
            word = stop
            for _ in range(1, _LONGEST_RUN):
                if word == text_stop or gaps[word] & ~JOINING:
                    break
                closing = not flags[word] & (STOP | ONE_LETTER) or flags[word] & NUMBER > 0
                closing |= flags[word] & _CAPITAL_LETTER == _CAPITAL_LETTER
                if not (closing or spellings[word] in _LINKING):
                    break
                word_stop = _word_stop(gaps, flags, word, text_stop)
                if closing and (closes[word] < 0 or closes[word] == word_stop != closes[first]):
                    firsts[count], stops[count], sorts[count] = first, word_stop, _RUN
                    count += 1
                word = word_stop
    return firsts[:count], stops[:count], sorts[:count]


@inlined
def _word_stop(gaps: Flags, flags: Flags, first: int, text_stop: int) -> int:
    """A word runs on over what is glued to it, and over a hyphen to a number."""
    stop = first + 1
    while stop < text_stop and (gaps[stop] == 0 or (gaps[stop] == HYPHEN and flags[stop] & NUMBER)):
        stop += 1
    return stop
