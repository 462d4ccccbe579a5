"""The one writer: tables into a draft generation."""

from typing import Any

import numpy as np
import pandas as pd

from cypher.batches import batches
from cypher.derive import derive_hierarchy
from cypher.draft import Draft
from cypher.errors import HomeError
from loader.tables import ROOT, Tables

EDGES_A_BATCH = 25_000


def write_tables(draft: Draft, tables: Tables) -> None:
    """Write tidied tables, then have Cypher derive depths and information content."""
    draft.update(name=tables.name, root=ROOT)
    draft.add_sources(tables.sources)
    for index in ["concept_ids", "terms", *(["local_ids"] if draft.graph.local else [])]:
        draft.writer.create_index(index)
    for rows in batches(range(len(tables.concepts)), "Writing concepts"):
        concepts = tables.concepts.iloc[rows[0] : rows[-1] + 1].assign(generation=draft.marker.generation)
        draft.run("load/create_concepts", rows=_properties(concepts))
    for kind, edges in tables.relations.groupby("type", observed=True):
        _write_edges(draft, str(kind), edges.sort_values(["source", "target"]))
    derive_hierarchy(draft)


def _properties(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as maps. Neo4j stores no property for a null."""
    columns = [_values(table[name]) for name in table]
    return [dict(zip(map(str, table), row, strict=True)) for row in zip(*columns, strict=True)]


def _values(column: "pd.Series[Any]") -> list[Any]:
    values = column.astype(object)
    return values.where(values.notna() & (values != ""), None).tolist()


def _write_edges(draft: Draft, kind: str, edges: pd.DataFrame) -> None:
    for rows in batches(range(len(edges)), f"Writing {kind} edges", EDGES_A_BATCH):
        batch = edges.iloc[rows[0] : rows[-1] + 1]
        # Each source is looked up once for all of its edges.
        _, offsets = np.unique(batch["source"].cat.codes, return_index=True)
        [done] = draft.run(
            "load/create_relations",
            type=kind,
            sources=batch["source"].iloc[offsets].tolist(),
            offsets=[*offsets.tolist(), len(batch)],
            targets=batch["target"].tolist(),
            labels=_values(batch["label"]) if "label" in batch else [],
        )
        if done["created"] != len(batch):
            raise HomeError("Concepts were deleted while they were being loaded. Run the load again.")
