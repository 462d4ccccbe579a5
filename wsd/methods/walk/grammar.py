"""What the words next to a mention say about its use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Ints
from wsd.arrays.ragged import spans as ranges
from wsd.knowledge import Knowledge
from wsd.mentions import Batch
from wsd.methods import UNIT, VERB
from wsd.methods.walk.readings import WORD, Readings
from wsd.text.tokens import CASELESS, CLOSE, HYPHEN, OPEN, SENTENCE, SPACE
from wsd.text.words import ACRONYM, CAPITALISED, HAS_LOWER, NUMBER, STOP, describe_words

_LONGEST_UNIT = 3
_MODALS = "can cannot could may might must shall should will would"
_SUBJECTS = "we they he she"
_OBJECTS = "us me him them"
_ARTICLES = "a an the"
_DETERMINERS = f"{_ARTICLES} this these my your his her its our their"
_BEFORE_VERBS = "which that who this these it and also often not to"


class Neighbours:
    def __init__(self, knowledge: Knowledge, batch: Batch, readings: Readings) -> None:
        tokens, matches = batch.tokens, batch.matches
        self.readings = readings
        spans = readings.spans
        # A padding token stands before the first and after the last.
        gap, self.flags = np.append(tokens.gap, SENTENCE), np.append(tokens.flags, STOP)
        self.spelling, self.key = np.append(tokens.spelling, np.uint64(0)), np.append(tokens.key, np.uint64(0))
        self.gap_before, self.gap_after = gap[spans.first], gap[spans.stop]
        self.before = np.where(self.gap_before & ~np.uint8(SPACE | HYPHEN), -1, spans.first - 1)
        self.after = np.where(self.gap_after & ~np.uint8(SPACE | HYPHEN), -1, spans.stop)
        self.gap, self.in_term = gap, np.zeros(len(gap), bool)
        self.in_term[ranges(matches.first, matches.stop)[1]] = True
        # As in N-(2-furyl)-formamide: no space parts it from a number or a bracket that comes before it.
        places = np.arange(len(gap))
        opens = np.maximum.accumulate(places * (gap & (SPACE | SENTENCE) > 0))
        marked = np.maximum.accumulate(places * ((np.roll(self.flags, 1) & NUMBER > 0) | (gap & CLOSE > 0)))
        self.in_formula = marked[spans.first] > opens[spans.first]
        self.one_word = spans.stop - spans.first == 1
        self.may_be_verb = (knowledge.verbs.rows(readings.phrases.key) >= 0) & (readings.shape == WORD)

    def features(self) -> dict[str, NDArray[Any]]:
        flags = self.readings.phrases.flags
        return {
            "follows a content word": self.flags[self.before] & (STOP | NUMBER) == 0,
            "precedes a content word": self.flags[self.after] & (STOP | NUMBER) == 0,
            "follows a hyphen": self.gap_before == HYPHEN,
            "precedes a hyphen": self.gap_after == HYPHEN,
            "precedes a number": self.flags[self.after] & NUMBER > 0,
            "in a systematic name": self.in_formula,
            "follows a term": self.in_term[self.before],
            "precedes a term": self.in_term[self.after],
            "begins with a term": self.in_term[self.readings.spans.first],
            "ends with a term": self.in_term[self.readings.spans.stop - 1],
            "follows a determiner": self._is(self.before, _DETERMINERS),
            "follows a number": self.flags[self.before] & NUMBER > 0,
            "opens a bracket": self.gap_before & OPEN > 0,
            "ends a phrase": self.after < 0,
            "inflected": self.readings.phrases.spelling != self.readings.phrases.key,
            "precedes of": self._is(self.after, "of"),
            "may be a verb": self.may_be_verb,
            "capitalised in a sentence": (flags & (CAPITALISED | CASELESS) == CAPITALISED) & (self.gap_before == SPACE),
        }

    def objections(self, is_ordinary_term: Bools) -> Ints:
        """A reason for each mention that grammar rules out as a name, else 0."""
        flags, spans = self.readings.phrases.flags, self.readings.spans
        plain = self.one_word & (flags & (ACRONYM | CAPITALISED) == 0) & (self.gap_after != HYPHEN)
        # A capital marks a question, where a noun follows the modal: "Can aspirin help?"
        after_modal = self._is(self.before, _MODALS) & (self.flags[self.before] & CAPITALISED == 0)
        surely = after_modal | self._is(self.before, _SUBJECTS) | self._is(self.after, _OBJECTS)
        after_plural = (self.flags[self.before] & STOP == 0) & (self.spelling[self.before] != self.key[self.before])
        inflected = self.readings.phrases.spelling != self.readings.phrases.key
        has_subject = (
            self._is(self.before, _BEFORE_VERBS) | after_plural | (inflected & (self.flags[self.before] & STOP == 0))
        )
        takes_object = self._is(self.after, _ARTICLES) | (self._is(self.after, "to") & ~self._is(self.before, "to and"))
        verb = plain & (surely | (self.may_be_verb & has_subject & takes_object))
        counted = (self.flags[self.before] & NUMBER > 0) & (self.gap_before == SPACE) & (flags & HAS_LOWER > 0)
        # The number of HIV-1 or CD4 belongs to a name, and counts nothing.
        counted &= (self.gap[self.before] > HYPHEN) | (self.flags[np.maximum(self.before - 1, -1)] & NUMBER > 0)
        unit = counted & (spans.end - spans.start <= _LONGEST_UNIT) & ~is_ordinary_term & (self.readings.long_stop == 0)
        return np.select([unit, verb], [UNIT, VERB])

    def _is(self, tokens: Ints, words: str) -> Bools:
        return np.isin(self.spelling[tokens], describe_words(words.split()).spelling)
