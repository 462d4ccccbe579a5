"""Bounded batches: no transaction grows with the vocabulary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from cypher.errors import HomeError
from cypher.progress import progress

if TYPE_CHECKING:
    from cypher.connection import Graph

T = TypeVar("T")

BATCH_ROWS = 10_000


def batches(items: Sequence[T], label: str, size: int = BATCH_ROWS) -> Iterator[Sequence[T]]:
    with progress(label, len(items)) as advance:
        for start in range(0, len(items), size):
            batch = items[start : start + size]
            yield batch
            advance(len(batch))


def concept_ids(graph: Graph, generation: int | None) -> list[str]:
    ids = graph.read("export/ids", generation=generation)[0]["ids"]
    if not all(isinstance(id, str) for id in ids) or len(set(ids)) < len(ids):
        raise HomeError("Concept ids in the graph must be distinct strings. Undo the edit that changed one.")
    return sorted(ids)
