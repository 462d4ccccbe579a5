"""Pair facts and paths asked of Neo4j, in batches."""

from typing import Any

import numpy as np

from cypher.connection import Graph
from cypher.errors import HomeError
from cypher.marker import Marker, read_marker
from wsd.arrays import Ints
from wsd.engines import Engine
from wsd.engines.relations import Relations
from wsd.measures import PairFacts
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all

_PAIRS_A_QUERY = 5_000


class CypherEngine(Engine):
    """`snapshot` supplies the ids, and must be of the graph's present revision."""

    def __init__(self, snapshot: Snapshot, graph: Graph) -> None:
        super().__init__(snapshot)
        self.graph = graph

    def facts(self, firsts: Ints, seconds: Ints, specificity: str) -> PairFacts:
        size, marker = len(self.snapshot), self._unmoved_marker()
        staged = marker.staged_name(specificity)
        pairs, places = np.unique(firsts.astype(np.int64) * size + seconds, return_inverse=True)
        numbers, lcs = np.full((4, len(pairs)), np.nan), np.full(len(pairs), -1, np.int32)
        for start in range(0, len(pairs), _PAIRS_A_QUERY):
            asked = np.divmod(pairs[start : start + _PAIRS_A_QUERY], size)
            [answer] = self._ask("paths/pair_facts", *asked, by=specificity, staged_by=staged)
            if answer["rows"]:
                rows, length, ids, *values = zip(*answer["rows"], strict=True)
                found = start + np.array(rows)
                numbers[:, found] = np.array([length, *values], float)
                lcs[found] = resolve_all(self.snapshot, [id or "" for id in ids])
        length, shared, first, second = numbers[:, places]
        return PairFacts(length, lcs[places], shared, first, second, marker.depth)

    def neighbours(self, concepts: Ints, relations: Relations) -> tuple[Ints, Ints]:
        owners, names = [], []
        for start in range(0, len(concepts), _PAIRS_A_QUERY):
            ids = self.snapshot.concepts.id.take(concepts[start : start + _PAIRS_A_QUERY])
            for place, found in self._read("paths/neighbours", ids=ids, **relations._asdict()):
                owners += [start + place] * len(found)
                names += found
        owner, neighbour = np.array(owners, np.int64), resolve_all(self.snapshot, names)
        pairs = np.sort((owner << 32 | neighbour)[(neighbour >= 0) & (neighbour != concepts[owner])])
        return pairs >> 32, pairs & 2**32 - 1

    def shortest_paths(self, firsts: Ints, seconds: Ints) -> list[tuple[list[str], list[str]] | None]:
        """For each pair, the ids from either concept up to the turning point."""
        found = {row["i"]: (row["rise"], row["fall"]) for row in self._ask("paths/shortest", firsts, seconds)}
        return [found.get(pair) for pair in range(len(firsts))]

    def _ask(self, name: str, firsts: Ints, seconds: Ints, **more: str) -> list[Any]:
        ids = self.snapshot.concepts.id
        return self._read(name, firsts=ids.take(firsts), seconds=ids.take(seconds), **more)

    def _read(self, name: str, /, **parameters: object) -> list[Any]:
        records = self.graph.read(name, generation=self.snapshot.marker.generation, **parameters)
        self._unmoved_marker()
        return records

    def _unmoved_marker(self) -> Marker:
        marker = read_marker(self.graph)
        if marker is None or marker.revision != self.snapshot.marker.revision:
            raise HomeError("A load changed the vocabulary during this query. Run the command again.")
        return marker
