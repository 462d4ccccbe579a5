"""Pair facts by joining the ancestor lists that Cypher computed."""

import numpy as np

from wsd.arrays import Floats, Ints, compiled
from wsd.arrays.ragged import members, run_starts
from wsd.engines import Engine
from wsd.engines.relations import Relations
from wsd.measures import PairFacts
from wsd.snapshot import Ancestors, Specificity

_FAR = 2**30


class SnapshotEngine(Engine):
    def facts(self, firsts: Ints, seconds: Ints, specificity: str) -> PairFacts:
        snapshot = self.snapshot
        firsts, seconds = np.ascontiguousarray(firsts, np.int32), np.ascontiguousarray(seconds, np.int32)
        # NumPy's zeros cost nothing until they are touched, which matters at the UMLS's size.
        marks = np.zeros(len(snapshot), np.int16)
        found = _join(snapshot.ancestors, snapshot.specificity[specificity], firsts, seconds, marks)
        return PairFacts(*found, depth=snapshot.marker.depth)

    def neighbours(self, concepts: Ints, relations: Relations) -> tuple[Ints, Ints]:
        owner, found = self._along(concepts, relations.forwards, relations.backwards)
        if relations.siblings:
            child, parent = self._along(concepts, ["PAR"], [])
            place, sibling = self._along(parent, [], ["PAR"])
            owner, found = np.append(owner, child[place]), np.append(found, sibling)
        pairs = np.sort((owner << 32 | found)[found != concepts[owner]])
        pairs = pairs[run_starts(pairs)]
        return pairs >> 32, pairs & 2**32 - 1

    def _along(self, concepts: Ints, forwards: list[str], backwards: list[str]) -> tuple[Ints, Ints]:
        links = self.snapshot.knowledge.links
        types = links.types.all()
        wanted = np.array([name in way for name in types for way in (forwards, backwards)], bool)
        owner, link = members(links.offsets, concepts)
        return owner[wanted[links.kind[link]]], links.concept[link[wanted[links.kind[link]]]]


@compiled
def _join(
    ancestors: Ancestors, by: Specificity, firsts: Ints, seconds: Ints, marks: Ints
) -> tuple[Floats, Ints, Floats, Floats, Floats]:
    """Mark the first concept's ancestors with their distance, then read the marks at the second's."""
    offsets, above, steps = ancestors
    size = len(firsts)
    length, lcs, shared = np.full(size, np.nan), np.full(size, -1, np.int32), np.full(size, np.nan)
    marked = -1
    for pair in range(size):
        first, second = firsts[pair], seconds[pair]
        if first != marked:
            if marked >= 0:
                for at in range(np.uint64(offsets[marked]), np.uint64(offsets[marked + 1])):
                    marks[np.uint32(above[at])] = 0
            # Unsigned indices spare Numba's check for negative ones.
            for at in range(np.uint64(offsets[first]), np.uint64(offsets[first + 1])):
                marks[np.uint32(above[at])] = steps[at] + 1
            marked = first
        shortest = best = _FAR
        for at in range(np.uint64(offsets[second]), np.uint64(offsets[second + 1])):
            ancestor = np.uint32(above[at])
            unshared = _FAR * (marks[ancestor] == 0)
            shortest = min(shortest, marks[ancestor] + steps[at] + unshared)
            best = min(best, by.rank[ancestor] + unshared)
        if best < _FAR:
            length[pair], lcs[pair] = shortest, by.by_rank[best]
            shared[pair] = by.value[lcs[pair]]
    return length, lcs, shared, by.value[firsts], by.value[seconds]
