"""MRD (Jimeno-Yepes et al. 2011) and 2-MRD (McInnes 2008): the cosine of the context with a sense's description."""

from functools import cached_property

import numpy as np
from scipy import sparse

from wsd.arrays import Ints
from wsd.arrays.ragged import owners_of
from wsd.engines import Engine
from wsd.engines.relations import followed
from wsd.methods.linear_context import SenseVectors, row_lengths, unit_rows
from wsd.options import Options

# The published profiles take in related concepts, and leave out siblings.
_RELATED = ("PAR", "CHD", "RB", "RN", "RO")
_NEIGHBOURS_WEIGHT = 1.0


class Mrd(SenseVectors):
    """A sense is its own words and its neighbours', weighted by inverse concept frequency."""

    def __init__(self, engine: Engine, options: Options) -> None:
        super().__init__(engine, options)
        known = engine.snapshot.knowledge
        self.rarity = known.rarity[: len(known.stems.keys)]
        self.wording = sparse.csr_array(
            (known.wording.share, known.wording.stem, known.wording.offsets), (len(engine.snapshot), len(self.rarity))
        )

    def senses(self, concepts: Ints) -> sparse.csr_array:
        owner, neighbour = self.engine.neighbours(concepts, followed(_RELATED, ()))
        share = _NEIGHBOURS_WEIGHT / np.bincount(owner)[owner]
        around = sparse.csr_array((share, (owner, neighbour)), (len(concepts), self.wording.shape[0]))
        return unit_rows((self.wording[concepts] + around @ self.wording).sqrt().multiply(self.rarity).tocsr())

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        words = counts.multiply(np.append(self.rarity, np.zeros(self.wording.shape[0]))).tocsr()
        return unit_rows(words)


class SecondOrderMrd(Mrd):
    """Both sides are sums of their words' rows in the co-occurrence matrix."""

    @cached_property
    def matrix(self) -> sparse.csr_array:
        known = self.engine.snapshot.knowledge
        stems, offsets, column, value = known.cooccurrence
        row = known.stems.rows(stems.keys)[owners_of(offsets)]
        return sparse.csr_array(
            (value[row >= 0], (row[row >= 0], column[row >= 0])), (len(self.rarity), len(stems.keys))
        )

    def senses(self, concepts: Ints) -> sparse.csr_array:
        # Multiplied back, so that a sense is still a weight for each word of the context.
        return unit_rows(super().senses(concepts) @ self.matrix) @ self.matrix.T

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        return sparse.diags_array(1 / row_lengths(counts[:, : len(self.rarity)] @ self.matrix)) @ counts
