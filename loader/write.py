"""The one writer: tables into a draft generation."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from cypher.batches import BATCH_ROWS, batches, concept_ids
from cypher.derive import derive_hierarchy
from cypher.draft import Draft
from cypher.errors import HomeError
from cypher.lists import each_list
from cypher.progress import log
from loader.tables import ROOT, Tables

_BLOCK_BITS = 16


def write_hierarchy(draft: Draft, tables: Tables) -> pa.Array:
    """Write the concepts and PAR edges of tidied tables, and return the concepts' element ids.

    Cypher derives depths and information content now, while its walks need not step over the other edges.
    """
    draft.update(name=tables.name, root=ROOT)
    draft.add_sources(tables.sources)
    for name, asset in tables.assets.items():
        draft.add_asset(name, asset)
    for index in ["concept_ids", *(["local_ids"] if draft.graph.local else [])]:
        draft.writer.create_index(index)
    _write_concepts(draft, "load/create_concepts", tables.concepts)
    log.debug("Building the full-text index")
    draft.writer.create_index("terms")  # Quicker at once than batch by batch.
    log.debug("Writing the hierarchy's edges")
    nodes, is_step = _element_ids(draft, tables.concepts), _is_step(tables)
    _write_relations(draft, tables.relations, nodes, is_step)
    log.debug("Deriving depths and information content")
    derive_hierarchy(draft, [ROOT, *tables.relations["source"][is_step].unique().tolist()])
    return nodes


def write_other_edges(draft: Draft, tables: Tables, nodes: pa.Array) -> None:
    _write_relations(draft, tables.relations, nodes, ~_is_step(tables))


def write_additions(draft: Draft, previous: int | None, tables: Tables, extended: pd.DataFrame) -> None:
    """Copy the previous generation, analysts' edits included, and write what tidied tables add to it."""
    draft.add_sources(tables.sources)
    for name in ("load/copy_concepts", "load/copy_relations"):
        for ids in batches(concept_ids(draft.graph, previous), "Copying the vocabulary", BATCH_ROWS // 5):
            draft.run(name, previous=previous, ids=ids)
    is_new = tables.concepts["loaded"].isna() & (tables.concepts["id"] != ROOT)
    _write_concepts(draft, "load/create_concepts", tables.concepts[is_new].drop(columns="loaded"))
    _write_concepts(draft, "load/extend_concepts", extended)
    _write_relations(
        draft, tables.relations, _element_ids(draft, tables.concepts), np.ones(len(tables.relations), bool)
    )
    for ids in batches(extended["id"].tolist(), "Merging edges"):
        draft.run("load/merge_parents", ids=ids)


def _is_step(tables: Tables) -> NDArray[np.bool_]:
    return (tables.relations["type"] == "PAR").to_numpy()


def _write_concepts(draft: Draft, name: str, concepts: pd.DataFrame) -> None:
    def rows(part: slice) -> dict[str, Any]:
        return {"rows": _properties(concepts.iloc[part].assign(generation=draft.marker.generation))}

    draft.run_in_batches(name, "Writing concepts", len(concepts), rows, BATCH_ROWS // 2)


def _element_ids(draft: Draft, concepts: pd.DataFrame) -> pa.Array:
    found = (
        draft.graph.read("load/element_ids", generation=draft.marker.generation, ids=ids)[0]["nodes"]
        for ids in batches(concepts["id"].tolist(), "Finding concepts")
    )
    nodes = pa.concat_arrays([pa.array(some, pa.large_string()) for some in found])
    if len(nodes) != len(concepts):
        raise HomeError("Concepts were copied while they were being loaded. Run the load again.")
    return nodes


def _write_relations(draft: Draft, relations: pd.DataFrame, nodes: pa.Array, chosen: NDArray[np.bool_]) -> None:
    codes = {name: relations[name].cat.codes.to_numpy() for name in ("source", "target", "type", "label")}
    names = {
        "source": nodes,
        "target": nodes,
        "type": pa.array(relations["type"].cat.categories.tolist()),
        "label": pa.array([label or None for label in relations["label"].cat.categories], pa.string()),
    }
    order = _in_tiles(codes["source"], codes["target"], chosen)

    def columns(part: slice) -> dict[str, Any]:
        return {f"{name}s": names[name].take(codes[name][order[part]]).to_pylist() for name in codes}

    done = draft.run_in_batches("load/create_relations", "Writing edges", len(order), columns, BATCH_ROWS // 2)
    if sum(batch["created"] for batch in done) != len(order):
        raise HomeError("Concepts were deleted while they were being loaded. Run the load again.")


def _in_tiles(sources: NDArray[Any], targets: NDArray[Any], chosen: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Edges between two small blocks of concepts are written together, which keeps Neo4j in its caches."""
    high, low = ((ends.astype(np.int32, copy=False) >> _BLOCK_BITS).astype(np.uint16) for ends in (sources, targets))
    order = np.argsort(high << 8 | low, kind="stable").astype(np.int32)
    return order[chosen[order]]


def _properties(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as maps. Neo4j stores no property for a null."""
    columns = {str(name): _values(table[name]) for name in table}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _values(column: "pd.Series[Any]") -> list[Any]:
    if isinstance(column.dtype, pd.ArrowDtype):
        # Every concept has `terms`, though the root's are none.
        return [values if values or column.name == "terms" else None for values in each_list(column)]
    values = column.astype(object)
    return values.where(values.notna() & (values != ""), None).tolist()
