"""Making any source's edges into a hierarchy: one root, no cycles, no dangling ends."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, shortest_path

from cypher.errors import InputError
from loader.tables import ROOT, Tables

#: The type of a PAR edge that was taken out of the hierarchy to break a cycle.
BROKEN = "BROKEN_PAR"


def tidy(tables: Tables) -> None:
    """Add the root, drop unusable edges and break cycles, in place and the same way every time."""
    if tables.concepts.empty:
        raise InputError("The source holds no concepts. Check the file and the options.")
    if (tables.concepts["id"] == ROOT).any():
        raise InputError(f"The id {ROOT} is reserved for the top of the hierarchy. Rename that concept.")
    root = pd.DataFrame({"id": [ROOT], "name": [f"{tables.name} Root"], "terms": [[]]}, dtype=object)
    root = root.astype({"terms": tables.concepts["terms"].dtype})
    concepts = tables.concepts = pd.concat([tables.concepts, root]).sort_values("id", ignore_index=True)
    ids, given = pd.Index(concepts["id"], dtype=object), tables.relations
    source, target = (_positions(ids, given[end]) for end in ("source", "target"))
    kinds = pd.Categorical(given["type"])
    kinds = kinds.set_categories(sorted({*kinds.categories, "PAR", BROKEN}))
    labels = pd.Categorical(given["label"] if "label" in given else np.full(len(given), "", object))
    labels = labels.set_categories(sorted({*labels.categories, ""}))
    kind, label = kinds.codes.copy(), labels.codes
    parent, broken = map(list(kinds.categories).index, ("PAR", BROKEN))

    dangling = (source < 0) | (target < 0)
    looping = ~dangling & (source == target)
    tables.skipped["edges to a concept that is not in the source"] += int(dangling.sum())
    tables.skipped["edges from a concept to itself"] += int(looping.sum())
    members = np.union1d(source[kind == parent], target[kind == parent])
    kept = _distinct(np.flatnonzero(~dangling & ~looping), source, target, kind, label, kind == parent)
    source, target, kind, label = source[kept], target[kept], kind[kept], label[kept]

    steps = np.flatnonzero(kind == parent)
    closing = steps[_closing_edges(source[steps], target[steps], len(ids), ids.isin(tables.tops))]
    kind[closing] = broken
    tables.broken_cycles = list(zip(ids[source[closing]], ids[target[closing]], strict=True))
    placed = concepts["id"].eq(ROOT) | concepts.get("loaded", pd.Series(False, concepts.index)).eq(True)
    orphans = np.setdiff1d(members[members >= 0], np.append(source[kind == parent], np.flatnonzero(placed)))
    columns = {
        "source": (source, orphans, ids),
        "type": (kind, parent, kinds.categories),
        "target": (target, ids.get_loc(ROOT), ids),
        "label": (label, 0, labels.categories),
    }
    tables.relations = pd.DataFrame(
        {
            name: pd.Categorical.from_codes(np.append(codes, np.full(len(orphans), added, codes.dtype)), names)
            for name, (codes, added, names) in columns.items()
        }
    )


def _positions(ids: "pd.Index[str]", names: "pd.Series[str]") -> NDArray[np.int32]:
    distinct = pd.Categorical(names)
    return np.append(ids.get_indexer(distinct.categories), -1).astype(np.int32)[distinct.codes]


def _distinct(
    edges: NDArray[np.intp],
    source: NDArray[np.int32],
    target: NDArray[np.int32],
    kind: NDArray[Any],
    label: NDArray[Any],
    is_parent: NDArray[np.bool_],
) -> NDArray[np.intp]:
    """Each edge once, in a fixed order. Two concepts have one PAR edge, with a label if any row gave one."""
    ends = source[edges].astype(np.int64) << 32 | target[edges]
    edges = edges[np.lexsort((kind[edges].astype(np.int32) << 16 | (2**15 - label[edges].astype(np.int32)), ends))]
    repeats = np.ones(len(edges), bool)
    for column in (source, target, kind, label * ~is_parent):
        values = column[edges]
        repeats[1:] &= values[1:] == values[:-1]
    repeats[:1] = False
    return edges[~repeats]


def _closing_edges(
    children: NDArray[np.int32], parents: NDArray[np.int32], size: int, is_top: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Edges that close a cycle: those that lead back in a depth-first walk downwards."""
    downwards = csr_array((np.ones(len(children), np.int8), (parents, children)), shape=(size, size))
    _, component = connected_components(downwards, connection="strong")
    inside = component[children] == component[parents]
    closing = np.zeros(len(children), bool)
    if not inside.any():
        return closing
    below = defaultdict(list)
    for edge in sorted(np.flatnonzero(inside).tolist(), key=lambda edge: children[edge]):
        below[parents[edge]].append(edge)
    depth = _depths(children, parents, size)
    visited = set()
    # Entering a cycle where it is nearest the top keeps the edges that agree with the rest of the hierarchy.
    for entry in sorted(below, key=lambda concept: (not is_top[concept], depth[concept], concept)):
        if entry in visited:
            continue
        visited.add(entry)
        trail = {entry: iter(below[entry])}
        while trail:
            edge = next(trail[next(reversed(trail))], -1)
            if edge < 0:
                trail.popitem()
            elif (child := children[edge]) in trail:
                closing[edge] = True
            elif child not in visited:
                visited.add(child)
                trail[child] = iter(below[child])
    return closing


def _depths(children: NDArray[np.int32], parents: NDArray[np.int32], size: int) -> NDArray[np.float64]:
    """Steps down from the nearest concept that has no parent; infinite inside a cycle at the very top."""
    tops = np.setdiff1d(parents, children)
    above, below = np.concatenate([parents, np.full(len(tops), size)]), np.concatenate([children, tops])
    graph = csr_array((np.ones(len(above)), (above.astype(np.int32), below.astype(np.int32))), (size + 1,) * 2)
    steps: NDArray[np.float64] = shortest_path(graph, method="D", unweighted=True, indices=size)
    return steps
