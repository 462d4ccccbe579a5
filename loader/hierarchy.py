"""Making any source's edges into a hierarchy: one root, no cycles, no dangling ends."""

from collections import defaultdict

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
    concepts = pd.concat([tables.concepts, root]).sort_values("id", ignore_index=True)
    ids = pd.Index(concepts["id"], dtype=object)
    edges = tables.relations.assign(
        source=ids.get_indexer(pd.Index(tables.relations["source"])).astype(np.int32),
        target=ids.get_indexer(pd.Index(tables.relations["target"])).astype(np.int32),
    )
    dangling = (edges["source"] < 0) | (edges["target"] < 0)
    looping = ~dangling & (edges["source"] == edges["target"])
    tables.skipped["edges to a concept that is not in the source"] += int(dangling.sum())
    tables.skipped["edges from a concept to itself"] += int(looping.sum())
    is_parent = edges["type"] == "PAR"
    members = np.unique(edges.loc[is_parent, ["source", "target"]])
    usable = ~dangling & ~looping
    parents = edges[usable & is_parent].drop_duplicates(["source", "target"])

    top = ids.get_indexer(pd.Index([ROOT]))[0]
    closing = _closing_edges(parents["source"].to_numpy(), parents["target"].to_numpy(), len(ids))
    broken, parents = parents[closing].sort_values(["source", "target"]), parents[~closing]
    orphans = np.setdiff1d(members[(members >= 0) & (members != top)], parents["source"])
    adopted = pd.DataFrame({"source": orphans, "type": "PAR", "target": top})
    others = edges[usable & ~is_parent].drop_duplicates()
    edges = pd.concat([parents, adopted, broken.assign(type=BROKEN), others], ignore_index=True)

    tables.concepts = concepts
    tables.broken_cycles = list(zip(ids[broken["source"]], ids[broken["target"]], strict=True))
    tables.relations = edges.assign(
        source=pd.Categorical.from_codes(edges["source"].to_numpy(), ids),
        target=pd.Categorical.from_codes(edges["target"].to_numpy(), ids),
    )


def _closing_edges(children: NDArray[np.int32], parents: NDArray[np.int32], size: int) -> NDArray[np.bool_]:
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
    for entry in sorted(below, key=lambda concept: (depth[concept], concept)):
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
