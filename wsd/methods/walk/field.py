"""The field of candidates. Uses of one word in one passage share theirs, and are worked on as one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Hashes, Ints, compiled
from wsd.arrays.keys import distinct
from wsd.arrays.ragged import members, merged, owners_of, spans
from wsd.knowledge.candidates import (
    Candidates,
    exact_candidates,
    joined,
    proposed_as_acronym,
    proposed_as_word,
    proposed_by_stems,
)
from wsd.mentions import Batch
from wsd.methods.walk.passages import Passages
from wsd.methods.walk.readings import ALL_WORDS, GIVEN, WORD, Readings
from wsd.methods.walk.tentative import may_be_stemmed
from wsd.snapshot import Snapshot
from wsd.text.bags import bags_at
from wsd.text.matching import senses_of
from wsd.text.origins import STANDS_FOR_TERM, Origin
from wsd.text.phrases import Phrases, phrases_at
from wsd.text.tokens import CASELESS

# How many proposals a word gets, by mode. A run over all words cannot afford them all.
WORD_PROPOSALS = np.array([400, 400, 6])
ACRONYM_PROPOSALS = np.array([400, 400, 30])
_LONG_FORM_PROPOSALS = 20
# A short form inherits these from its long form.
_REWORDING = Origin.REWORDED_TERM | Origin.STEMS_OF_TERM | Origin.MOST_STEMS_OF_TERM
# A long form that begins like a term nearby for this many letters may be its misspelling.
_SAME_BEGINNING = 6


class Field(NamedTuple):
    #: Each mention's group, and each group's first mention.
    group: Ints
    leader: Ints
    #: For each mention, a hash that it shares with the like uses of its word in the whole document.
    habit: Hashes
    #: By group.
    candidates: Candidates


def gather_field(snapshot: Snapshot, batch: Batch, readings: Readings, passages: Passages) -> Field:
    enclosing_key = np.append(batch.matches.phrases.key, np.uint64(0))[readings.enclosing]
    habit = _hashed(readings.spans.document, readings.phrases.key, readings.shape, readings.long_stop, enclosing_key)
    keys = _hashed(habit, readings.phrases.written, readings.phrases.flags, passages.at(readings.spans.first))
    group, leader = distinct(keys)

    given = readings.given
    leads = leader[group[given.mention]] == given.mention
    fixed = Candidates.of(group[given.mention[leads]], given.concept[leads], Origin(0))
    found = Candidates(
        *merged(
            *joined(
                fixed,
                _from_vocabulary(snapshot, batch, readings, leader),
                _from_long_forms(snapshot, batch, readings, leader),
                _from_terms_nearby(batch, readings, passages, leader),
            )
        )
    )
    # Given candidates are the only ones. Failing those, so are the concepts that a long form names.
    is_defined = np.bincount(found.phrase[found.origins & Origin.LONG_FORM.value > 0], minlength=len(leader)) > 0
    kept = (readings.mode[leader] != GIVEN)[found.phrase]
    kept &= ~is_defined[found.phrase] | (found.origins & Origin.LONG_FORM.value > 0)
    kept[np.searchsorted(found.phrase << 32 | found.concept, fixed.phrase << 32 | fixed.concept)] = True
    return Field(group, leader, habit, found.where(kept))


def _hashed(*columns: NDArray[Any]) -> Hashes:
    value = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        value = (value ^ (value >> np.uint64(31)) ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return value


def _from_vocabulary(snapshot: Snapshot, batch: Batch, readings: Readings, leader: Ints) -> Candidates:
    phrases = Phrases._make(column[leader] for column in readings.phrases)
    mode, shape = readings.mode[leader], readings.shape[leader]
    exact = exact_candidates(snapshot.terms, phrases)
    # A term of several words is seldom short for another.
    is_term = np.bincount(exact.phrase, minlength=len(leader)) > 0
    settled = (mode == ALL_WORDS) & is_term & ((readings.spans.stop - readings.spans.first)[leader] > 1)
    words = proposed_as_word(snapshot.proposals, phrases, WORD_PROPOSALS[mode] * ~settled)
    # Unasked, a word that is no term may stand only for a term that it heads.
    words = words.where(
        ((mode != ALL_WORDS) | is_term | (shape != WORD))[words.phrase] | (words.origins & STANDS_FOR_TERM.value > 0)
    )
    # Phenols stand above the terms that hold "phenol", but that word is a term itself.
    words = words.where(~is_term[words.phrase] | (words.origins != Origin.ABOVE_ITS_TERMS.value))
    may_abbreviate = (shape != WORD) | ((mode != ALL_WORDS) & (phrases.flags & CASELESS > 0)) | (mode == GIVEN)
    acronyms = proposed_as_acronym(snapshot.proposals, phrases, ACRONYM_PROPOSALS[mode] * may_abbreviate)
    at = readings.spans.take(leader)
    most = WORD_PROPOSALS[mode] * (~is_term & may_be_stemmed(phrases, at.stop - at.first, at.end - at.start))
    stemmed = proposed_by_stems(snapshot.proposals, bags_at(batch.tokens, at.first, at.stop), most)
    return joined(exact, words, acronyms, stemmed)


def _from_long_forms(snapshot: Snapshot, batch: Batch, readings: Readings, leader: Ints) -> Candidates:
    defined = np.flatnonzero(readings.long_stop[leader])
    first, stop = readings.long_first[leader[defined]], readings.long_stop[leader[defined]]
    phrases = phrases_at(batch.tokens, first, stop)
    offsets, concepts = senses_of(snapshot.terms, phrases)
    similar = joined(
        proposed_as_word(snapshot.proposals, phrases, _LONG_FORM_PROPOSALS),
        proposed_by_stems(snapshot.proposals, bags_at(batch.tokens, first, stop), _LONG_FORM_PROPOSALS),
    )
    similar = similar.where((np.diff(offsets) == 0)[similar.phrase])
    # Where it is no term, anything with one of its words may be; the share of its words then decides.
    form, token = spans(first, np.where(np.diff(offsets) == 0, stop, first))
    words = phrases_at(batch.tokens, token, token + 1)
    sharing = proposed_as_word(snapshot.proposals, words, WORD_PROPOSALS[readings.mode[leader[defined[form]]]])
    matches = batch.matches
    last = np.searchsorted(matches.stop, stop)
    ends_it = np.append(matches.stop, 0)[last] == stop
    ending, place = members(matches.senses.offsets, np.where(ends_it, last, -1))
    return joined(
        Candidates.of(owners_of(offsets), concepts, Origin.LONG_FORM),
        similar._replace(origins=similar.origins & np.uint32(_REWORDING) | np.uint32(Origin.LIKE_LONG_FORM)),
        Candidates.of(form[sharing.phrase], sharing.concept, Origin.SHARES_LONG_FORM_WORD),
        Candidates.of(ending, matches.senses.concept[place], Origin.END_OF_LONG_FORM),
    ).renumbered(defined)


def _from_terms_nearby(batch: Batch, readings: Readings, passages: Passages, leader: Ints) -> Candidates:
    tokens, matches = batch.tokens, batch.matches
    inner, place = members(matches.senses.offsets, readings.enclosing[leader])
    first, stop = readings.spans.first[leader], readings.spans.stop[leader]
    short = np.flatnonzero((readings.shape[leader] != WORD) & (first < stop))
    passage = passages.at(first[short])
    which, match = spans(*(np.searchsorted(matches.first, passages.token_offsets[passage + end]) for end in (0, 1)))
    which = short[which]
    bounds = (tokens.start[first[which]], tokens.end[stop[which] - 1])
    fit = _abbreviates(tokens.codes, *bounds, tokens.start[matches.first[match]], tokens.end[matches.stop[match] - 1])
    which, match = which[fit], match[fit]
    fitting, sense = members(matches.senses.offsets, match)
    nearby = Candidates.of(which[fitting], matches.senses.concept[sense], Origin.FITS_TERM_NEARBY)
    long_first, long_stop = readings.long_first[leader[which]], readings.long_stop[leader[which]]
    long_form, term = (
        tokens.codes.take(tokens.start[it, None] + np.arange(_SAME_BEGINNING), mode="clip") | 32
        for it in (long_first, matches.first[match])
    )
    one_word = (long_stop - long_first == 1) & (tokens.end[long_first] - tokens.start[long_first] > _SAME_BEGINNING)
    misspelt = nearby.where((one_word & (long_form == term).all(axis=1))[fitting])
    aside, beside = members(matches.senses.offsets, readings.beside[leader])
    return joined(
        nearby,
        Candidates.of(misspelt.phrase, misspelt.concept, Origin.LIKE_LONG_FORM),
        Candidates.of(aside, matches.senses.concept[beside], Origin.TERM_BEFORE_BRACKET),
        Candidates.of(inner, matches.senses.concept[place], Origin.ENCLOSING_TERM),
    )


@compiled
def _abbreviates(codes: NDArray[np.uint32], start: Ints, end: Ints, term_start: Ints, term_end: Ints) -> Bools:
    """Whether each span's letters come in order in a much longer term, beginning with its first."""
    fit = np.zeros(len(start), np.bool_)
    for i in range(len(start)):
        at, stop = start[i], end[i] - (codes[end[i] - 1] == ord("s"))
        if codes[at] | 32 == codes[term_start[i]] | 32 and term_end[i] - term_start[i] > 2 * (stop - at):
            for letter in range(term_start[i], term_end[i]):
                at += at < stop and codes[at] | 32 == codes[letter] | 32
            fit[i] = at == stop
    return fit
