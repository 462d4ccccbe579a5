"""Personalised PageRank (Agirre et al. 2010): how often a walk from the context meets a sense."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from wsd.arrays import Ints
from wsd.arrays.ragged import offsets_of
from wsd.engines import Engine
from wsd.knowledge.profiles import Walker
from wsd.methods.linear_context import SenseVectors
from wsd.options import Options

_CACHED_WALKS = 2_000


class PageRank(SenseVectors):
    """Edges are taken both ways, so one walk from the sense stands for a walk from each concept of the context.

    The rank is taken per edge of the sense, or a hub would win whatever the context.
    """

    def __init__(self, engine: Engine, options: Options) -> None:
        super().__init__(engine, options)
        self.known = engine.snapshot.knowledge
        self.visits = lru_cache(_CACHED_WALKS)(Walker(self.known).visits)

    def senses(self, concepts: Ints) -> sparse.csr_array:
        visited, chances = zip(*map(self.visits, concepts.tolist()), strict=True)
        met, links = np.concatenate(visited), self.known.links.offsets
        rank = np.concatenate(chances) / (links[met + 1] - links[met]).clip(1)
        rows = rank, met + len(self.known.stems.keys), offsets_of(list(map(len, visited)))
        return sparse.csr_array(rows, (len(concepts), len(self.known.background)))
