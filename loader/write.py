"""The one writer: tables into a draft generation."""

from typing import Any

import numpy as np
import pandas as pd

from cypher.batches import BATCH_ROWS, batches, concept_ids
from cypher.derive import derive_hierarchy
from cypher.draft import Draft
from cypher.errors import HomeError
from loader.tables import ROOT, Tables

EDGES_A_BATCH = 25_000


def write_tables(draft: Draft, tables: Tables) -> None:
    """Write tidied tables, then have Cypher derive depths and information content."""
    draft.update(name=tables.name, root=ROOT)
    draft.add_sources(tables.sources)
    for name, asset in tables.assets.items():
        draft.add_asset(name, asset)
    for index in ["concept_ids", "terms", *(["local_ids"] if draft.graph.local else [])]:
        draft.writer.create_index(index)
    _write_concepts(draft, "load/create_concepts", tables.concepts)
    _write_relations(draft, tables.relations)
    derive_hierarchy(draft)


def write_additions(draft: Draft, previous: int | None, tables: Tables, extended: pd.DataFrame) -> None:
    """Copy the previous generation, analysts' edits included, and write what tidied tables add to it."""
    draft.add_sources(tables.sources)
    for name in ("load/copy_concepts", "load/copy_relations"):
        for ids in batches(concept_ids(draft.graph, previous), "Copying the vocabulary", BATCH_ROWS // 5):
            draft.run(name, previous=previous, ids=ids)
    is_new = tables.concepts["loaded"].isna() & (tables.concepts["id"] != ROOT)
    _write_concepts(draft, "load/create_concepts", tables.concepts[is_new].drop(columns="loaded"))
    _write_concepts(draft, "load/extend_concepts", extended)
    _write_relations(draft, tables.relations)
    for ids in batches(extended["id"].tolist(), "Merging edges"):
        draft.run("load/merge_parents", ids=ids)


def _write_concepts(draft: Draft, name: str, concepts: pd.DataFrame) -> None:
    for rows in batches(range(len(concepts)), "Writing concepts"):
        some = concepts.iloc[rows[0] : rows[-1] + 1].assign(generation=draft.marker.generation)
        draft.run(name, rows=_properties(some))


def _write_relations(draft: Draft, relations: pd.DataFrame) -> None:
    for kind, rows in relations.groupby("type", observed=True).indices.items():
        _write_edges(draft, str(kind), relations.iloc[rows].sort_values("source", kind="stable"))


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
            labels=_values(batch["label"]),
        )
        if done["created"] != len(batch):
            raise HomeError("Concepts were deleted while they were being loaded. Run the load again.")
