"""Two methods that see only a sense's semantic type, and so cannot part senses that share one."""

import re
from functools import cache

import numpy as np
from scipy import sparse

from cypher.errors import InputError
from wsd.arrays import Floats, Ints
from wsd.arrays.ragged import best_of, owners_of
from wsd.engines import Engine
from wsd.mentions import Batch, Mentions
from wsd.methods import TIE, Judgement
from wsd.methods.linear_context import LinearContext, SenseVectors, unit_rows
from wsd.options import Options
from wsd.semantic_types import require_types
from wsd.text.stems import content_stems
from wsd.text.tokens import tokenise


class _ByType(LinearContext):
    def __init__(self, engine: Engine, options: Options) -> None:
        super().__init__(engine, options)
        self.snapshot, self.names = engine.snapshot, require_types(engine.snapshot)
        self.numbers = {name: number for number, name in enumerate(self.names)}

    def types(self, concepts: Ints) -> sparse.csr_array:
        """A row for each concept, with a 1 for each of its types."""
        distinct, places = np.unique(concepts, return_inverse=True)
        table = np.zeros((len(distinct), len(self.names)))
        for place, concept in enumerate(distinct.tolist()):
            table[place, [self.numbers[name] for name in self.snapshot.concepts.semantic_types.list_at(concept)]] = 1
        return sparse.csr_array(table)[places]

    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement:
        judgement = super().judge(batch, explain=explain)
        (offsets, concept), verdict = judgement.mentions.senses, judgement.verdict
        owner, types = owners_of(offsets), self.types(concept)
        like_best = types.multiply(types[best_of(offsets, verdict.score)[owner]]).sum(axis=1) > 0
        tied = (np.bincount(owner, like_best, len(verdict.reason)) > 1) & (verdict.reason == 0)
        return judgement._replace(verdict=verdict._replace(reason=np.where(tied, TIE, verdict.reason)))


class TypeVectors(_ByType, SenseVectors):
    """Humphrey et al. (2006): the cosine of the context with the one-word terms of the sense's type."""

    def __init__(self, engine: Engine, options: Options) -> None:
        super().__init__(engine, options)
        self.vector = cache(self._vector)

    def senses(self, concepts: Ints) -> sparse.csr_array:
        types = self.types(concepts)
        used = np.union1d(types.indices, [0])
        return unit_rows(types[:, used] @ sparse.vstack([self.vector(number) for number in used.tolist()], "csr"))

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        return unit_rows(counts[:, : len(self.snapshot.knowledge.stems.keys)])

    def _vector(self, type: int) -> sparse.csr_array:
        table, known, name = self.snapshot.concepts, self.snapshot.knowledge, self.names[type]
        found = [it.start() for it in re.finditer(re.escape(name.encode()), table.semantic_types.utf8.data)]
        rows = np.unique(np.searchsorted(table.semantic_types.offsets, found, side="right") - 1).tolist()
        typed = (row for row in rows if name in table.semantic_types.list_at(row))
        stems = content_stems(tokenise([term for row in typed for term in table.terms.list_at(row) if " " not in term]))
        columns = np.setdiff1d(known.stems.rows(stems), [-1])
        return unit_rows(
            sparse.csr_array((known.rarity[columns], columns, [0, len(columns)]), (1, len(known.stems.keys)))
        )


class ClosestSense(_ByType):
    """Alexopoulou et al. (2009): the sense whose type is nearest, on average, to those of the context's concepts.

    Distance is counted in the Semantic Network's tree. A concept scores the tree's diameter less its distance.
    """

    def __init__(self, engine: Engine, options: Options) -> None:
        super().__init__(engine, options)
        places = {it.name: it.tree_number for it in self.snapshot.summary.network}
        if not places:
            raise InputError("closest-sense needs the Semantic Network. Load it with `wsd load umls --network DIR`.")
        paths = [_path(places.get(name, "")) for name in self.names]
        steps = np.array([[len(one ^ other) for other in paths] for one in paths])
        placed = np.array([name in places for name in self.names])
        self.closeness = (steps.max() - steps) * np.outer(placed, placed)

    def strengths(self, batch: Batch, mentions: Mentions, candidate: Ints, feature: Ints) -> Floats:
        concept = feature - len(self.snapshot.knowledge.stems.keys)
        named, strength = np.flatnonzero(concept >= 0), np.zeros(len(feature))
        ends = mentions.senses.concept[candidate[named]], concept[named]
        distinct, places = np.unique(np.concatenate(ends), return_inverse=True)
        # Few concepts differ in their types, so each pair of type sets is worked out once.
        sets, set_of = np.unique(self.types(distinct).toarray(), axis=0, return_inverse=True)
        nearest = (sets[:, :, None] * self.closeness).max(axis=1, initial=0)
        between = np.array([(sets * row).max(axis=1, initial=0) for row in nearest]).reshape(len(sets), len(sets))
        strength[named] = between[tuple(set_of[places].reshape(2, -1))]
        return strength

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        counts.data = (counts.indices >= len(self.snapshot.knowledge.stems.keys)).astype(float)
        return sparse.diags_array(1 / counts.sum(axis=1).clip(1)) @ counts


def _path(tree_number: str) -> set[str]:
    """A type and those above it: A1.2 gives A, A1 and A1.2."""
    return {tree_number[: found.end()] for found in re.finditer(r"[A-Z]|\d+", tree_number)}
