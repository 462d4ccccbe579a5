"""A concept's extended definition: its own terms and definitions, and those of its types and neighbours."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wsd.arrays import Hashes, Ints
from wsd.arrays.ragged import group_offsets, offsets_of, ranks_within
from wsd.engines.relations import followed
from wsd.options import Comparison
from wsd.text.stems import content_stems
from wsd.text.tokens import tokenise

if TYPE_CHECKING:
    from wsd.engines import Engine

# Some UMLS concepts have tens of thousands of neighbours. Those with the lowest ids are taken.
MOST_NEIGHBOURS = 200
_REMEMBERED_CONCEPTS = 100_000


class Texts(NamedTuple):
    """For each concept, a run of stems in which 0 ends a definition or a term."""

    offsets: Ints
    stem: Hashes


class ExtendedDefinitions:
    def __init__(self, engine: Engine, comparison: Comparison) -> None:
        self.engine, self.table, self.stoplist = engine, engine.snapshot.concepts, comparison.stoplist
        types = engine.snapshot.knowledge.links.types
        self.relations = followed(comparison.relations, types.all())
        self.type_definitions = {it.name: it.definition for it in engine.snapshot.summary.network}
        self._extended: dict[int, Hashes] = {}

    def of(self, concepts: Ints) -> Texts:
        if len(self._extended) > _REMEMBERED_CONCEPTS:
            self._extended.clear()
        if new := [row for row in concepts.tolist() if row not in self._extended]:
            self._gather(np.array(new))
        runs = [self._extended[row] for row in concepts.tolist()]
        return Texts(offsets_of(list(map(len, runs))), np.concatenate([np.zeros(0, np.uint64), *runs]))

    def _gather(self, concepts: Ints) -> None:
        owner, neighbour = self.engine.neighbours(concepts, self.relations)
        kept = ranks_within(owner, -neighbour.astype(float)) < MOST_NEIGHBOURS
        owner, neighbour = owner[kept], neighbour[kept]
        rows = np.union1d(concepts, neighbour).tolist()
        defined = dict(zip(rows, self._stems([self._definitions(row) for row in rows]), strict=True))
        own = self._stems([self._terms_and_types(row) for row in concepts.tolist()])
        for row, words, (start, stop) in zip(
            concepts.tolist(), own, pairwise(group_offsets(owner, len(concepts))), strict=True
        ):
            self._extended[row] = np.concatenate(
                [words, defined[row], *map(defined.get, neighbour[start:stop].tolist())]
            )

    def _definitions(self, row: int) -> list[str]:
        return [self.table.definition.at(row), *self.table.notes.list_at(row)]

    def _terms_and_types(self, row: int) -> list[str]:
        types = (self.type_definitions.get(name, "") for name in self.table.semantic_types.list_at(row))
        return [*self.table.terms.list_at(row), *types]

    def _stems(self, groups: list[list[str]]) -> list[Hashes]:
        """Each group's texts as one run. A text that repeats another's stems, as a plural does, is left out."""
        tokens = tokenise([text for texts in groups for text in texts], self.stoplist)
        stems = content_stems(tokens)
        bounds = np.append(0, np.cumsum(stems > 0))[tokens.offsets] * 8
        content = stems[stems > 0].tobytes()
        texts = (content[start:stop] for start, stop in pairwise(bounds.tolist()))
        distinct = (dict.fromkeys(filter(None, [next(texts) for _ in group])) for group in groups)
        return [np.frombuffer(b"".join(text + bytes(8) for text in some), np.uint64) for some in distinct]
