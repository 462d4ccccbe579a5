"""What analysts changed since a load, found by comparing digests with those that the load sealed."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cypher.assets import Asset
from cypher.batches import batches
from cypher.connection import Graph
from cypher.export import LISTS, NUMBERS, TEXTS, Export
from cypher.lists import each_joined

SEAL = "seal"
_EXAMPLES = 5
_ROWS_AT_ONCE = 500_000
_DESCRIBED = {"relations": "edited relationships", "other": "added properties or labels"}


def digests(graph: Export) -> dict[str, NDArray[Any]]:
    """Each concept's hashed `id`, and a digest of each of its properties and of its edges."""
    concepts, edges = graph.concepts, graph.relations
    ids = pd.util.hash_array(concepts["id"].to_numpy(), categorize=False)
    hashed = {name: np.zeros(len(ids), np.uint32) for name in (*TEXTS, *LISTS, *NUMBERS, "other", "relations")}
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        some = concepts.iloc[start : start + _ROWS_AT_ONCE]
        for name in hashed.keys() - {"relations"}:
            values = np.fromiter(each_joined(some[name], "\n"), object) if name in LISTS else some[name].to_numpy()
            hashed[name][start : start + len(some)] = pd.util.hash_array(values, categorize=False)
    for start in range(0, len(edges), _ROWS_AT_ONCE):
        some = edges.iloc[start : start + _ROWS_AT_ONCE]
        each = pd.util.hash_pandas_object(some[["type", "note"]].assign(target=ids[some["target"]]), index=False)
        np.add.at(hashed["relations"], some["source"].to_numpy(), each.to_numpy().astype(np.uint32))
    return {"id": ids} | hashed


def fingerprint(graph: Export, current: Asset) -> str:
    """Equal for two graphs with the same content, whenever and wherever they were loaded."""
    parts = dict(current)
    for name, asset in graph.assets.items():
        if name != SEAL:
            parts |= {f"{name}.{key}": values for key, values in asset.items()}
    digest = hashlib.sha256()
    for _, values in sorted(parts.items()):
        digest.update(values.tobytes())
    return digest.hexdigest()[:16]


def resealed(sealed: Asset, current: Asset, written: Iterable[str]) -> Asset:
    """The seal after the product itself rewrote some properties. Other edits stay detectable."""
    if not sealed:
        return current
    _, then, now = np.intersect1d(sealed["id"], current["id"], return_indices=True)
    seal = {name: values.copy() for name, values in sealed.items()}
    for name in seal.keys() & set(written):
        seal[name][then] = current[name][now]
    return seal


def edited_properties(graph: Export, names: Iterable[str] | None = None) -> list[str]:
    """A phrase for each property that differs from the seal; with no `names`, for any difference."""
    sealed, current = graph.assets.get(SEAL), digests(graph)
    if not sealed:
        return []
    ids = graph.concepts["id"].to_numpy()
    _, then, now = np.intersect1d(sealed["id"], current["id"], return_indices=True)
    phrases = []
    for name in sealed if names is None else sealed.keys() & set(names):
        if len(changed := now[sealed[name][then] != current[name][now]]):
            phrases.append(f"{_DESCRIBED.get(name, f'edited {name}')} on {_some(ids[np.sort(changed)])}")
    if names is None:
        if len(now) < len(ids):
            phrases.append(f"added {_some(np.delete(ids, now))}")
        if deleted := len(sealed["id"]) - len(then):
            phrases.append(f"the deletion of {deleted:,} concept{'s' * (deleted > 1)}")
    return phrases


def analyst_work(connection: Graph, graph: Export) -> list[str]:
    """A phrase for each kind of work that replacing the vocabulary would destroy."""
    return edited_properties(graph) + foreign_links(connection, graph)


def foreign_links(connection: Graph, graph: Export) -> list[str]:
    foreign: Counter[str] = Counter()
    for ids in batches(graph.concepts["id"].tolist(), "Looking for links from other data"):
        found = connection.read("export/foreign_relations", generation=graph.marker.generation, ids=ids)
        foreign.update({row["type"]: row["relations"] for row in found})
    links = [f"{count:,} {kind} relationship{'s' * (count > 1)} with other data" for kind, count in foreign.items()]
    return sorted(links)


def _some(ids: NDArray[Any]) -> str:
    more = f" and {len(ids) - _EXAMPLES:,} more" if len(ids) > _EXAMPLES else ""
    return ", ".join(ids[:_EXAMPLES]) + more
