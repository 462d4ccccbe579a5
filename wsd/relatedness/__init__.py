"""Relatedness: adapted Lesk and second-order vectors over extended definitions (section 3.3), and walk profiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wsd.arrays import Floats, Ints
from wsd.knowledge import Cooccurrence
from wsd.options import Comparison
from wsd.relatedness.definitions import ExtendedDefinitions
from wsd.relatedness.lesk import lesk
from wsd.relatedness.profile import ProfileCosine
from wsd.relatedness.vector import vector

if TYPE_CHECKING:
    from wsd.engines import Engine, Scorer

_REMEMBERED_PAIRS = 5_000_000
# Bounds the memory of their definitions, and lets all of MeSH's descriptors through in one piece.
_CONCEPTS_AT_ONCE = 35_000


def scorer_for(engine: Engine, comparison: Comparison) -> Scorer:
    if comparison.measure == "profile":
        return ProfileCosine(engine.snapshot.knowledge)
    return Relatedness(engine, comparison)


class Relatedness:
    """Remembers its scores, since a pair is costly and SenseRelate asks for the same ones again and again."""

    def __init__(self, engine: Engine, comparison: Comparison, matrix: Cooccurrence | None = None) -> None:
        self.measure, self.matrix = comparison.measure, matrix or engine.snapshot.knowledge.cooccurrence
        self.definitions = ExtendedDefinitions(engine, comparison)
        self._pairs, self._scores = np.zeros(0, np.int64), np.zeros(0)

    def __call__(self, firsts: Ints, seconds: Ints) -> Floats:
        pairs = firsts.astype(np.int64) << 32 | seconds
        if len(self._pairs) > _REMEMBERED_PAIRS:
            self._pairs, self._scores = self._pairs[:0], self._scores[:0]
        distinct, places = np.unique(pairs, return_inverse=True)
        at = np.searchsorted(self._pairs, distinct)
        is_new = np.append(self._pairs, -1)[at] != distinct
        if is_new.any():
            self._scores = np.insert(self._scores, at[is_new], self._score(*np.divmod(distinct[is_new], 2**32)))
            self._pairs = np.insert(self._pairs, at[is_new], distinct[is_new])
        return self._scores[np.searchsorted(self._pairs, distinct)][places]

    def _score(self, firsts: Ints, seconds: Ints) -> Floats:
        concepts, places = np.unique(np.append(firsts, seconds), return_inverse=True)
        if len(concepts) > _CONCEPTS_AT_ONCE:
            half = len(firsts) // 2
            return np.append(self._score(firsts[:half], seconds[:half]), self._score(firsts[half:], seconds[half:]))
        texts, (firsts, seconds) = self.definitions.of(concepts), np.split(places, 2)
        scores = lesk(texts, firsts, seconds) if self.measure == "lesk" else vector(texts, self.matrix, firsts, seconds)
        is_empty = np.diff(texts.offsets) == 0
        return np.where(is_empty[firsts] | is_empty[seconds], np.nan, scores)
