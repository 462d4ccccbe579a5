"""Tidied tables as the export that reading them back would give. At the UMLS's size that reading takes minutes."""

import dataclasses

import numpy as np
import pandas as pd

from cypher.draft import Draft
from cypher.export import LISTS, NUMBERS, TEXTS, Export, export, hashed_notes
from cypher.marker import GRAPH_FORMAT, Marker
from loader.tables import Tables


def before_writing(tables: Tables) -> Export:
    """All that the source gives, and nothing that Cypher derives."""
    given, edges = tables.concepts, tables.relations
    nothing: list[str] = []
    columns = {"id": given["id"].tolist(), "other": ""}
    for names, kind, empty in ((TEXTS, str, ""), (LISTS, list, nothing)):
        for name in names:
            values = given[name].tolist() if name in given else [empty] * len(given)
            columns[name] = [value if isinstance(value, kind) else empty for value in values]
    concepts = pd.DataFrame(columns, dtype=object)
    for name in NUMBERS:
        concepts[name] = given[name].astype(float) if name in given else np.nan
    labels = edges["label"].cat
    relations = pd.DataFrame(
        {
            "source": edges["source"].cat.codes.astype(np.int32),
            "type": edges["type"].cat.remove_unused_categories(),
            "target": edges["target"].cat.codes.astype(np.int32),
            "note": hashed_notes([label and f"label{label}" for label in labels.categories])[labels.codes],
        },
        copy=False,
    )
    return Export(Marker("", GRAPH_FORMAT), concepts, pd.DataFrame(), relations, tables.assets)


def with_derived(written: Export, draft: Draft) -> Export:
    """Add the depths, IC and ancestors, which only the hierarchy's concepts have."""
    concepts, edges = written.concepts, written.relations
    is_member = (concepts["id"] == draft.marker.root).to_numpy(copy=True)
    is_member[edges["source"][edges["type"] == "PAR"]] = True
    members, others = (np.flatnonzero(it).astype(np.int32) for it in (is_member, ~is_member))
    hierarchy = export(draft.graph, draft.marker, concepts["id"].iloc[members].tolist())
    for name in NUMBERS:
        concepts.loc[is_member, name] = hierarchy.concepts[name].to_numpy()
    above = hierarchy.ancestors
    inside = above.assign(concept=members[above["concept"]], ancestor=members[above["ancestor"]])
    alone = pd.DataFrame({"concept": others, "ancestor": others, "steps": np.zeros(len(others), np.int16)})
    ancestors = pd.concat([inside, alone]).sort_values("concept", kind="stable", ignore_index=True)
    return dataclasses.replace(written, marker=draft.marker, ancestors=ancestors)
