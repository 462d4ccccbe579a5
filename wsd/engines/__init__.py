"""Where pair facts come from: the snapshot, or Cypher on the live graph."""

from abc import ABC, abstractmethod

import numpy as np

from cypher.errors import HomeError
from wsd.arrays import Floats, Ints
from wsd.measures import MEASURES, PairFacts
from wsd.options import Comparison
from wsd.snapshot import Snapshot

# Small enough that a measure's temporary arrays stay in the processor's cache.
_PAIRS_AT_ONCE = 2**15


class Engine(ABC):
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @abstractmethod
    def facts(self, firsts: Ints, seconds: Ints, specificity: str) -> PairFacts:
        """Facts of pairs of concept rows. `specificity` is `max_depth` or the name of an IC."""

    def similarities(self, firsts: Ints, seconds: Ints, comparison: Comparison) -> Floats:
        self.require(comparison)
        measure = MEASURES[comparison.measure]
        scores = np.empty(len(firsts))
        for start in range(0, len(firsts), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            scores[part] = measure.score(self.facts(firsts[part], seconds[part], measure.specificity(comparison.ic)))
        return scores

    def require(self, comparison: Comparison) -> None:
        corpus = self.snapshot.specificity["ic_corpus"]
        if comparison.ic == "corpus" and np.isnan(corpus.value[corpus.by_rank[0]]):
            raise HomeError("Corpus IC needs counts. Load some with `wsd load counts FILE`, or use --ic sanchez.")
