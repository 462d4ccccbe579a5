"""Finding the mentions that a model knows: its own examples, and other uses of their words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wsd.arrays import Ints, stacked
from wsd.arrays.ragged import owners_of
from wsd.mentions import Batch, MentionFinder
from wsd.spans import Spans, token_spans
from wsd.supervised.model import Model
from wsd.supervised.passages import passage_key
from wsd.text.matching import match_terms, senses_of
from wsd.text.phrases import phrases_at, whole_phrases
from wsd.text.term_index import index_terms
from wsd.text.tokens import tokenise

UNKNOWN = -1


class Uses(NamedTuple):
    """The method's mentions, and after them those that it missed."""

    spans: Spans
    #: A place in the model's labels if the mention was an example, and in its words if it has a classifier.
    label: Ints
    word: Ints


class Recogniser:
    def __init__(self, model: Model, finder: MentionFinder) -> None:
        self.finder, header = finder, model.header
        self.remembered = dict(zip(model.passages.tolist(), model.passage_labels.tolist(), strict=True))
        forms = [word.forms for word in header.words]
        self.words = index_terms([some[0] for some in forms], forms)
        self.forms = index_terms(header.forms[:1], [header.forms])
        self.form_keys = whole_phrases(tokenise(header.forms)).key
        self.word_of_key = {
            key: number for number, some in enumerate(forms) for key in whole_phrases(tokenise(some)).key.tolist()
        }

    def uses(self, batch: Batch, judged: Spans) -> Uses:
        at = stacked([judged, self._missed(batch, judged)])
        phrases, (label, word) = phrases_at(batch.tokens, at.first, at.stop), np.full((2, len(at.first)), UNKNOWN)
        for it in np.flatnonzero(np.isin(phrases.key, self.form_keys)).tolist():
            text = batch.documents[at.document[it]].text
            label[it] = self.remembered.get(passage_key(text, at.start[it], at.end[it]), UNKNOWN)
            # A word that was asked about need not have the examples' capitals.
            if not batch.all_words[at.document[it]]:
                word[it] = self.word_of_key.get(int(phrases.key[it]), UNKNOWN)
        offsets, fitting = senses_of(self.words, phrases)
        word[owners_of(offsets)] = fitting
        return Uses(at, label, word)

    def by_candidates(self, batch: Batch, at: Spans) -> Iterator[tuple[set[str] | None, Ints]]:
        """The mentions, by the senses that the user has laid down for them."""
        given, table = self.finder.given(batch, at), self.finder.snapshot.concepts
        yield None, np.flatnonzero(~given.is_given)
        ids = {mention: [*given.missing.get(mention, ())] for mention in np.flatnonzero(given.is_given).tolist()}
        for mention, id in zip(given.mention.tolist(), table.id.take(given.concept), strict=True):
            ids[mention].append(id)
        groups = defaultdict(list)
        for mention, some in ids.items():
            groups[frozenset(some)].append(mention)
        yield from ((set(some), np.array(mentions)) for some, mentions in groups.items())

    def _missed(self, batch: Batch, judged: Spans) -> Spans:
        """Where all words are wanted: uses of the examples' words that are in no mention yet."""
        matches = match_terms(self.forms, batch.tokens)
        found = token_spans(batch.tokens, matches.first, matches.stop)
        reach = np.append(0, np.maximum.accumulate(judged.stop))[np.searchsorted(judged.first, found.stop)]
        return self.finder.wanted(batch, found.take(batch.all_words[found.document] & (reach <= found.first)))
