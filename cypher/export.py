"""One generation, read out of Neo4j as tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cypher.assets import Asset, read_asset
from cypher.batches import batches, concept_ids
from cypher.connection import Graph
from cypher.errors import HomeError
from cypher.lists import list_column
from cypher.marker import STAGED, Marker

TEXTS = ("name", "definition")
LISTS = ("terms", "tree_numbers", "other_ids", "semantic_types", "notes")
NUMBERS = ("min_depth", "max_depth", "ic_sanchez", "ic_seco", "ic_corpus", "count", "probability", "supplementary")
_BOOKKEEPING = ("generation", "subsumer_count", "descendant_count", "leaf_count")


@dataclass(frozen=True)
class Export:
    marker: Marker
    #: A row a concept, sorted by `id`: TEXTS, LISTS (in Arrow), NUMBERS, and `other` for what analysts added.
    concepts: pd.DataFrame
    #: `concept`, `ancestor`, `steps`, with concepts as row numbers. A concept is its own ancestor.
    ancestors: pd.DataFrame
    #: `source`, `type`, `target`, and `note`, a hash of the edge's properties.
    relations: pd.DataFrame
    assets: dict[str, Asset]


def export(graph: Graph, marker: Marker, ids: list[str] | None = None) -> Export:
    """All concepts; or those with some sorted `ids`, and the edges among them."""
    ids = concept_ids(graph, marker.generation) if ids is None else ids
    rows = pd.Index(ids, dtype=object)
    concepts, ancestors, relations = [], [], []
    types: dict[str, int] = {}
    for batch in batches(ids, "Reading the graph"):
        records = graph.read("export/concepts", generation=marker.generation, ids=batch)
        if len(records) != len(batch):
            raise HomeError("The vocabulary changed while it was being read. Run the command again.")
        properties, labels, above, steps, kinds, targets, notes = zip(*records, strict=True)
        own = rows.get_indexer(pd.Index([values["id"] for values in properties], dtype=object))
        concepts.append(_concept_table(properties, labels, marker))
        closure = pd.DataFrame(
            {
                "concept": _repeated(own, above),
                "ancestor": _row_numbers(rows, above),
                "steps": np.fromiter(chain.from_iterable(steps), np.int16),
            }
        )
        ancestors.append(closure[closure["ancestor"] >= 0].sort_values(["concept", "ancestor"]))
        codes = (types.setdefault(kind, len(types)) for kind in chain.from_iterable(kinds))
        relations.append(
            pd.DataFrame(
                {
                    "source": _repeated(own, targets),
                    "type": np.fromiter(codes, np.int16),
                    "target": _row_numbers(rows, targets),
                    "note": hashed_notes(chain.from_iterable(notes)),
                }
            )
        )
    edges = pd.concat(relations, ignore_index=True)
    edges["type"] = pd.Categorical.from_codes(edges["type"].to_numpy(), pd.Index(list(types), dtype=object))
    return Export(
        marker=marker,
        concepts=pd.concat(concepts).set_index("id").reindex(rows).rename_axis("id").reset_index(),
        ancestors=pd.concat(ancestors, ignore_index=True),
        relations=edges[edges["target"] >= 0].reset_index(drop=True),
        assets={name: read_asset(graph, marker, name) for name in marker.assets},
    )


def hashed_notes(notes: Iterable[str]) -> NDArray[np.uint32]:
    return pd.util.hash_array(np.fromiter(notes, object)).astype(np.uint32)


def _concept_table(nodes: tuple[dict[str, Any], ...], labels: tuple[list[str], ...], marker: Marker) -> pd.DataFrame:
    for name in marker.staged:
        for node in nodes:
            node[name] = node.get(STAGED + name, node.get(name))
    ids = [node["id"] for node in nodes]
    columns: dict[str, Any] = {"id": ids}
    columns |= {name: [str(node.get(name) or "") for node in nodes] for name in TEXTS}
    known = {*columns, *LISTS, *NUMBERS, *_BOOKKEEPING}
    columns["other"] = [
        "" if known.issuperset(node) and not extra else _other(node, extra, known)
        for node, extra in zip(nodes, labels, strict=True)
    ]
    table = pd.DataFrame(columns, dtype=object)
    for name in LISTS:
        table[name] = list_column([_strings(node.get(name)) for node in nodes])
    for name in NUMBERS:
        try:
            table[name] = np.array([node.get(name) for node in nodes], dtype=float)
        except (TypeError, ValueError):
            wrong = next(node for node in nodes if not isinstance(node.get(name), int | float | None))
            raise HomeError(f"{name} of {wrong['id']} is not a number. Correct it in Neo4j.") from None
    return table


def _strings(value: object) -> list[str]:
    if isinstance(value, list):
        return list(map(str, value))
    return [] if value is None else [str(value)]


def _other(node: dict[str, Any], labels: list[str], known: set[str]) -> str:
    added = [f"{key}={value}" for key, value in node.items() if key not in known and not key.startswith(STAGED)]
    return "\n".join(sorted(added + labels))


def _repeated(own: NDArray[np.intp], lists: tuple[list[str], ...]) -> NDArray[np.int32]:
    return np.repeat(own, [len(items) for items in lists]).astype(np.int32)


def _row_numbers(rows: "pd.Index[Any]", lists: tuple[list[str], ...]) -> NDArray[np.int32]:
    ids = np.fromiter(chain.from_iterable(lists), object)
    return rows.get_indexer(pd.Index(ids, dtype=object)).astype(np.int32)
