"""What several published methods share: a score that is a dot product of a sense with its context's features."""

from abc import ABC, abstractmethod

import numpy as np
from scipy import sparse

from wsd.arrays import Floats, Ints, stacked
from wsd.arrays.ragged import members, owners_of, spans
from wsd.engines import Engine
from wsd.mentions import Batch, MentionFinder, Mentions
from wsd.methods import Evidence, Judgement
from wsd.methods.plain_mentions import plain_mentions
from wsd.methods.ranking import verdict_from_scores
from wsd.methods.walk.passages import Passages, read_passages
from wsd.options import Options
from wsd.text.phrases import phrases_at

_MENTIONS_AT_ONCE = 2_000


class LinearContext(ABC):
    """Columns are features: the vocabulary's stems, and then its concepts."""

    def __init__(self, engine: Engine, options: Options) -> None:
        self.engine, self.finder = engine, MentionFinder(engine.snapshot, options)

    @abstractmethod
    def strengths(self, batch: Batch, mentions: Mentions, candidate: Ints, feature: Ints) -> Floats:
        """How strongly each feature speaks for its candidate, which is a place in the mentions' senses."""

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        """From a row of damped counts for each mention."""
        return counts

    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement:
        mentions, passages = plain_mentions(self.finder, batch), read_passages(self.engine.snapshot.knowledge, batch)
        scores, parts, count = np.zeros(len(mentions.senses.concept)), [], len(mentions.spans.first)
        for some in np.array_split(np.arange(count), 1 + count // _MENTIONS_AT_ONCE):
            part = self._evidence(batch, passages, mentions, some)
            np.add.at(scores, part.candidate, part.contribution)
            parts += [part] * explain
        return Judgement(mentions, verdict_from_scores(mentions, scores), stacked(parts) if explain else None)

    def _evidence(self, batch: Batch, passages: Passages, all_mentions: Mentions, some: Ints) -> Evidence:
        mentions, places = all_mentions.take(some)
        at, senses, _ = mentions
        known, tokens = self.engine.snapshot.knowledge, batch.tokens
        mention, item = members(passages.item_offsets, passages.of(tokens, at))
        # The word itself, and what it names, is as ambiguous elsewhere as here.
        owner, token = spans(at.first, at.stop)
        is_own = np.isin(mention << 32 | item, owner << 32 | passages.token_item[token].clip(-1) & 2**32 - 1)
        is_own |= passages.key[item] == phrases_at(tokens, at.first, at.stop).key[mention]
        mention, item = mention[~is_own], item[~is_own]
        feature, shape = passages.feature[item], (len(some), len(known.background))
        weight = _at(self.weigh(sparse.csr_array((passages.weight[item], (mention, feature)), shape)), mention, feature)
        use, candidate = members(senses.offsets, mention)
        strength = self.strengths(batch, mentions, candidate, feature[use]) if len(use) else np.zeros(0)
        found = np.flatnonzero(strength * weight[use])
        use, candidate, strength = use[found], candidate[found], strength[found]
        concept = (feature[use] - len(known.stems.keys)).clip(-1)
        kind = np.array(["word", "concept"], object)[(concept >= 0).astype(int)]
        words = passages.first[item[use]], passages.stop[item[use]]
        return Evidence(places[candidate], kind, *words, concept, strength, weight[use], strength * weight[use])


class SenseVectors(LinearContext):
    """For methods in which a sense is the same whatever word names it."""

    @abstractmethod
    def senses(self, concepts: Ints) -> sparse.csr_array:
        """A row for each concept. It may stop short of the last features."""

    def strengths(self, batch: Batch, mentions: Mentions, candidate: Ints, feature: Ints) -> Floats:
        concepts, sense = np.unique(mentions.senses.concept, return_inverse=True)
        return _at(self.senses(concepts), sense[candidate], feature)


def row_lengths(matrix: sparse.csr_array) -> Floats:
    return np.sqrt(matrix.multiply(matrix).sum(axis=1)).clip(1e-12)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / row_lengths(matrix)) @ matrix


def _at(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> np.ndarray:
    matrix = sparse.csr_array(matrix).sorted_indices()
    stored, wanted = owners_of(matrix.indptr) << 32 | matrix.indices, rows << 32 | columns
    place = np.searchsorted(stored, wanted)
    return np.append(matrix.data, 0)[place] * (np.append(stored, -1)[place] == wanted)
