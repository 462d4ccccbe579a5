"""Which spans of a batch are to be resolved, and the senses that the user has laid down for them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from wsd.arrays import Bools, Ints
from wsd.arrays.ragged import members, offsets_of, owners_of
from wsd.documents import Document
from wsd.options import Options
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import named_by, unresolved
from wsd.spans import Spans, asked_spans, in_order, outermost, token_spans, wants_all_words
from wsd.text.matching import Matches, Senses, match_terms, senses_of
from wsd.text.phrases import phrases_at
from wsd.text.term_index import TermIndex, index_terms
from wsd.text.tokens import Tokens, tokenise

#: By mention, the candidates that the vocabulary lacks. Only a model can give one a score.
Missing = dict[int, dict[str, float | None]]


class Batch(NamedTuple):
    documents: Sequence[Document]
    tokens: Tokens
    matches: Matches
    #: For each document, whether all of its terms are wanted.
    all_words: Bools


class Mentions(NamedTuple):
    spans: Spans
    senses: Senses
    missing: Missing

    def take(self, which: Ints) -> tuple["Mentions", Ints]:
        """Some of the mentions, and the places that their candidates had."""
        _, places = members(self.senses.offsets, which)
        senses = Senses(offsets_of(np.diff(self.senses.offsets)[which]), self.senses.concept[places])
        missing = {
            new: self.missing[old]
            for new, old in enumerate(which.tolist() if self.missing else ())
            if old in self.missing
        }
        return Mentions(self.spans.take(which), senses, missing), places


class Given(NamedTuple):
    """The mentions whose candidates are fixed, with a row for each candidate that the vocabulary has."""

    is_given: Bools
    mention: Ints
    concept: Ints
    missing: Missing


def analyse(snapshot: Snapshot, documents: Sequence[Document], stoplist: Collection[str] = ()) -> Batch:
    tokens = tokenise([document.text for document in documents], stoplist, snapshot.knowledge.words)
    return Batch(documents, tokens, match_terms(snapshot.terms, tokens), wants_all_words(documents))


class MentionFinder:
    def __init__(self, snapshot: Snapshot, options: Options) -> None:
        self.snapshot = snapshot
        self._sense_lists = [tuple(senses) for senses in options.senses.values()]
        self._listed_words, self._ignored = _index(list(options.senses)), _index(list(options.ignore))
        names = [name for senses in self._sense_lists for name in senses]
        for name, concepts in zip(names, named_by(snapshot, names), strict=True):
            if not concepts:
                raise unresolved(snapshot, name)

    def spans(self, batch: Batch, *more_terms: Spans) -> Spans:
        """What was asked for; and in documents that want all words, the terms, `more_terms` and listed words."""
        tokens, matches = batch.tokens, batch.matches
        terms = [token_spans(tokens, matches.first, matches.stop), *more_terms]
        if self._listed_words:
            listed = match_terms(self._listed_words, tokens)
            terms.append(token_spans(tokens, listed.first, listed.stop))
        found = in_order([spans.take(batch.all_words[spans.document]) for spans in terms])
        return in_order([self.wanted(batch, found.take(outermost(found))), *asked_spans(batch.documents, tokens)])

    def wanted(self, batch: Batch, spans: Spans) -> Spans:
        """Without the terms to ignore."""
        return spans.take(_listed(self._ignored, batch, spans) < 0) if self._ignored else spans

    def given(self, batch: Batch, spans: Spans) -> Given:
        """A document's own candidates come before the user's list of senses."""
        lists = dict(enumerate(self._sense_lists))
        numbers: dict[tuple[str, ...], int] = {}
        own = [
            -1 if it.candidates is None else numbers.setdefault(it.candidates, len(lists) + len(numbers))
            for it in batch.documents
        ]
        lists |= {number: names for names, number in numbers.items()}
        chosen = np.array(own, np.int64)[spans.document]
        if self._listed_words:
            chosen = np.where(chosen < 0, _listed(self._listed_words, batch, spans), chosen)
        names = list({name for senses in lists.values() for name in senses})
        concepts = dict(zip(names, named_by(self.snapshot, names), strict=True))
        rows = [sorted({row for name in senses for row in concepts[name]}) for senses in lists.values()]
        lacking = [dict.fromkeys(name for name in senses if not concepts[name]) for senses in lists.values()]
        fixed = np.flatnonzero(chosen >= 0)
        mention, place = members(offsets_of(list(map(len, rows))), chosen[fixed])
        flat = np.array([row for senses in rows for row in senses], np.int32)
        missing = {at: lacking[chosen[at]] for at in fixed.tolist() if lacking[chosen[at]]}
        return Given(chosen >= 0, fixed[mention], flat[place], missing)


def _index(words: list[str]) -> TermIndex | None:
    return index_terms(words, [[word] for word in words]) if words else None


def _listed(index: TermIndex, batch: Batch, spans: Spans) -> Ints:
    """The number of the user's word that each span is, or -1."""
    offsets, words = senses_of(index, phrases_at(batch.tokens, spans.first, spans.stop))
    numbers = np.full(len(spans.first), -1)
    numbers[owners_of(offsets)] = words
    return numbers
