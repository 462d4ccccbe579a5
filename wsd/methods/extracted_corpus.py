"""AEC (Jimeno-Yepes et al. 2011): Naive Bayes on citations that hold the word and are indexed with one sense."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from cypher.errors import InputError
from wsd.arrays import Floats, Ints
from wsd.arrays.keys import hash_texts
from wsd.arrays.ragged import owners_of, run_starts
from wsd.engines import Engine
from wsd.mentions import Batch, Mentions
from wsd.methods.linear_context import LinearContext
from wsd.options import Options
from wsd.supervised.published import naive_bayes
from wsd.text.stems import content_stems

_CACHED_WORDS = 500


class ExtractedCorpus(LinearContext):
    """A word is covered if each of its senses has an example. Elsewhere there is no evidence."""

    def __init__(self, engine: Engine, options: Options) -> None:
        super().__init__(engine, options)
        if (citations := engine.snapshot.citations) is None:
            raise InputError("aec needs citations with MeSH headings. Load PubMed's files with `wsd load corpus`.")
        size = len(citations.id)
        usable = ~np.isin(citations.id, hash_texts(options.held_out))
        self.words, headings = (
            sparse.csr_array((usable[owners_of(offsets)].astype(np.float32), columns, offsets), (size, width))
            for offsets, columns, width in (
                (citations.word_offsets, citations.word, len(citations.stems)),
                (citations.heading_offsets, citations.heading, len(engine.snapshot)),
            )
        )
        self.holding, self.indexed_with = self.words.tocsc(), headings.tocsc()
        self.column_of = {stem: column for column, stem in enumerate(citations.stems.tolist())}
        self.feature_of = engine.snapshot.knowledge.stems.rows(citations.stems)
        self.learnt = lru_cache(_CACHED_WORDS)(self._learn)

    def strengths(self, batch: Batch, mentions: Mentions, candidate: Ints, feature: Ints) -> Floats:
        (at, (offsets, concept), _), stems = mentions, content_stems(batch.tokens)
        owner, strength = owners_of(offsets)[candidate], np.zeros(len(candidate))
        for rows in np.split(np.arange(len(owner)), run_starts(owner)[1:]):
            mention = owner[rows[0]]
            word = tuple(filter(None, stems[at.first[mention] : at.stop[mention]].tolist()))
            if learnt := self.learnt(word, tuple(concept[offsets[mention] : offsets[mention + 1]].tolist())):
                features, weights = learnt
                place = np.searchsorted(features, feature[rows]).clip(max=len(features) - 1)
                strength[rows] = weights[place, candidate[rows] - offsets[mention]] * (features[place] == feature[rows])
        return strength

    def _learn(self, word: tuple[int, ...], senses: tuple[int, ...]) -> tuple[Ints, Floats] | None:
        """Features in order, and for each how much likelier it is with each sense than with its least likely."""
        if len(senses) < 2 or not word or not all(stem in self.column_of for stem in word):
            return None
        holds = self.holding[:, [self.column_of[stem] for stem in word]].sum(axis=1) == len(word)
        indexed = self.indexed_with[:, list(senses)].toarray()
        examples = np.flatnonzero(holds & (indexed.sum(axis=1) == 1))
        labels, words = indexed[examples].argmax(axis=1), self.words[examples]
        columns = np.unique(words.indices[self.feature_of[words.indices] >= 0])
        if len(np.unique(labels)) < len(senses) or not len(columns):
            return None
        columns = columns[np.argsort(self.feature_of[columns])]
        weights, _ = naive_bayes(words[:, columns], labels)
        return self.feature_of[columns], weights - weights.min(axis=1, keepdims=True)
