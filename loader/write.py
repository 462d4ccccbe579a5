"""The one writer: tables into a draft generation."""

from typing import Any

import numpy as np
import pandas as pd

from cypher.batches import BATCH_ROWS, batches, concept_ids
from cypher.derive import derive_hierarchy
from cypher.draft import Draft
from cypher.errors import HomeError
from loader.tables import ROOT, Tables

_BLOCK_BITS = 16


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
    steps = tables.relations[tables.relations["type"] == "PAR"]
    derive_hierarchy(draft, [ROOT, *steps["source"].unique().tolist()])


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
    def rows(part: slice) -> dict[str, Any]:
        return {"rows": _properties(concepts.iloc[part].assign(generation=draft.marker.generation))}

    draft.run_in_batches(name, "Writing concepts", len(concepts), rows, BATCH_ROWS // 2)


def _write_relations(draft: Draft, relations: pd.DataFrame) -> None:
    codes = {name: relations[name].cat.codes.to_numpy() for name in ("source", "target", "type", "label")}
    names = {name: relations[name].cat.categories.to_numpy(object) for name in codes}
    names["label"] = np.array([label or None for label in names["label"]], object)
    # Edges between two small blocks of concepts are written together, which keeps Neo4j in its caches.
    tiles = (codes["source"].astype(np.int32) >> _BLOCK_BITS << 8) + (codes["target"].astype(np.int32) >> _BLOCK_BITS)
    order = np.argsort(tiles.astype(np.uint16), kind="stable").astype(np.int32)

    def columns(part: slice) -> dict[str, Any]:
        return {f"{name}s": names[name][codes[name][order[part]]].tolist() for name in codes}

    done = draft.run_in_batches("load/create_relations", "Writing edges", len(order), columns, BATCH_ROWS // 2)
    if sum(batch["created"] for batch in done) != len(order):
        raise HomeError("Concepts were deleted while they were being loaded. Run the load again.")


def _properties(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as maps. Neo4j stores no property for a null."""
    columns = [_values(table[name]) for name in table]
    return [dict(zip(map(str, table), row, strict=True)) for row in zip(*columns, strict=True)]


def _values(column: "pd.Series[Any]") -> list[Any]:
    values = column.astype(object)
    return values.where(values.notna() & (values != ""), None).tolist()
