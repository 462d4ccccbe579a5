"""Where pair facts come from: the snapshot, or Cypher on the live graph."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from cypher.errors import HomeError
from wsd.arrays import Floats, Ints
from wsd.engines.relations import Relations
from wsd.measures import MEASURES, PairFacts
from wsd.options import Comparison
from wsd.snapshot import Snapshot

# Small enough that a measure's temporary arrays stay in the processor's cache.
_PAIRS_AT_ONCE = 2**15

Scorer = Callable[[Ints, Ints], Floats]


class Engine(ABC):
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._relatedness: dict[object, Scorer] = {}

    @abstractmethod
    def facts(self, firsts: Ints, seconds: Ints, specificity: str) -> PairFacts:
        """Facts of pairs of concept rows. `specificity` is `max_depth` or the name of an IC."""

    @abstractmethod
    def neighbours(self, concepts: Ints, relations: Relations) -> tuple[Ints, Ints]:
        """Distinct pairs of a place among `concepts` and a neighbour's row, sorted."""

    @contextmanager
    def scoring_by(self, comparison: Comparison, scorer: Scorer) -> Iterator[None]:
        """Put another scorer in place of a relatedness measure's own, for a while."""
        self._relatedness[_setting(comparison)] = scorer
        try:
            yield
        finally:
            del self._relatedness[_setting(comparison)]

    def similarities(self, firsts: Ints, seconds: Ints, comparison: Comparison) -> Floats:
        self.require(comparison)
        if not (measure := MEASURES.get(comparison.measure)):
            from wsd.relatedness import scorer_for

            if _setting(comparison) not in self._relatedness:
                self._relatedness[_setting(comparison)] = scorer_for(self, comparison)
            return self._relatedness[_setting(comparison)](firsts, seconds)
        scores = np.empty(len(firsts))
        for start in range(0, len(firsts), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            scores[part] = measure.score(self.facts(firsts[part], seconds[part], measure.specificity(comparison.ic)))
        return scores

    def require(self, comparison: Comparison) -> None:
        corpus = self.snapshot.specificity["ic_corpus"]
        if comparison.ic == "corpus" and np.isnan(corpus.value[corpus.by_rank[0]]):
            raise HomeError("Corpus IC needs counts. Load some with `wsd load counts FILE`, or use --ic sanchez.")


def _setting(comparison: Comparison) -> object:
    return comparison.measure, tuple(comparison.relations), tuple(comparison.stoplist)
