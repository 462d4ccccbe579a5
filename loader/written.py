"""Tidied tables as the export that reading them back would give. At the UMLS's size that reading takes minutes."""

import dataclasses

import numpy as np
import pandas as pd

from cypher.draft import Draft
from cypher.export import LISTS, NUMBERS, TEXTS, Export, export, hashed_notes
from cypher.lists import list_column
from cypher.marker import GRAPH_FORMAT, Marker
from loader.tables import Tables


def before_writing(tables: Tables) -> Export:
    """All that the source gives, and nothing that Cypher derives."""
    given, edges = tables.concepts, tables.relations
    columns = {"id": given["id"].tolist(), "other": ""}
    for name in TEXTS:
        columns[name] = [text if isinstance(text, str) else "" for text in given[name]] if name in given else ""
    concepts = pd.DataFrame(columns, dtype=object)
    for name in LISTS:
        concepts[name] = list_column(given[name] if name in given else [None] * len(given))
    for name in given.columns.intersection(list(NUMBERS)):
        concepts[name] = given[name].astype(float)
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
    # Another thread may be reading `written`.
    concepts, edges = written.concepts.copy(deep=False), written.relations
    is_member = (concepts["id"] == draft.marker.root).to_numpy(copy=True)
    is_member[edges["source"][edges["type"] == "PAR"]] = True
    members, others = (np.flatnonzero(it).astype(np.int32) for it in (is_member, ~is_member))
    hierarchy = export(draft.graph, draft.marker, concepts["id"].iloc[members].tolist())
    for name in NUMBERS:
        values = concepts[name].to_numpy(copy=True) if name in concepts else np.full(len(concepts), np.nan)
        values[members] = hierarchy.concepts[name].to_numpy()
        concepts[name] = values
    above = hierarchy.ancestors
    places = np.searchsorted(members[above["concept"]], others)
    ancestors = {name: np.insert(members[above[name]], places, others) for name in ("concept", "ancestor")}
    ancestors["steps"] = np.insert(above["steps"].to_numpy(), places, 0)
    return dataclasses.replace(written, concepts=concepts, ancestors=pd.DataFrame(ancestors, copy=False))
