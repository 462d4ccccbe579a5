"""Turning an export of the graph into a snapshot."""

from pathlib import Path

import msgspec
import numpy as np

from cypher.export import Export
from cypher.files import whole_file
from cypher.progress import progress
from wsd.arrays import Floats
from wsd.arrays.keys import KeyTable, hash_texts
from wsd.arrays.ragged import group_offsets
from wsd.arrays.store import save_arrays
from wsd.arrays.strings import Strings
from wsd.snapshot import SPECIFICITIES, Ancestors, Concepts, Identifiers, Specificity, Summary
from wsd.text.term_index import build_term_index, vocabulary_forms


def build_snapshot(graph: Export, fingerprint: str, folder: Path) -> None:
    concepts = graph.concepts
    with progress("Building the snapshot"):
        save_arrays(_concepts(graph), folder, "concepts")
        save_arrays(_identifiers(graph), folder, "identifiers")
        save_arrays(_ancestors(graph), folder, "ancestors")
        for name in SPECIFICITIES:
            save_arrays(_specificity(concepts[name].to_numpy()), folder, name)
        save_arrays(build_term_index(vocabulary_forms(concepts["name"], concepts["terms"])), folder, "terms")
    with whole_file(folder / "summary.json") as stream:
        stream.write(msgspec.json.encode(Summary(graph.marker, fingerprint, len(concepts), len(graph.relations))))


def _concepts(graph: Export) -> Concepts:
    table = graph.concepts
    ends = graph.relations[["source", "target"]].to_numpy().ravel()
    counted = table["count"].notna().any()
    prior = table["count"].fillna(0).to_numpy() if counted else np.bincount(ends, minlength=len(table))
    return Concepts(
        id=Strings.of(table["id"]),
        name=Strings.of(table["name"]),
        definition=Strings.of(table["definition"]),
        terms=Strings.of_lists(table["terms"]),
        tree_numbers=Strings.of_lists(table["tree_numbers"]),
        cuis=Strings.of_lists(table["cuis"]),
        semantic_types=Strings.of_lists(table["semantic_types"]),
        min_depth=table["min_depth"].to_numpy(np.float32),
        prior=prior.astype(np.float32),
    )


def _identifiers(graph: Export) -> Identifiers:
    aliases = graph.concepts["cuis"].explode().dropna()
    own = hash_texts(id.upper() for id in graph.concepts["id"])
    other = hash_texts(alias.upper() for alias in aliases)
    # An id of the vocabulary's own wins over an alias that looks the same.
    free = KeyTable.of(own).rows(other) < 0
    keys = np.concatenate([own, other[free]])
    concepts = np.concatenate([np.arange(len(own)), aliases.index.to_numpy()[free]]).astype(np.int32)
    table = KeyTable.of(keys)
    rows = table.rows(keys)
    return Identifiers(table, group_offsets(rows, len(table.keys)), concepts[np.lexsort((concepts, rows))])


def _ancestors(graph: Export) -> Ancestors:
    closure = graph.ancestors
    return Ancestors(
        offsets=group_offsets(closure["concept"].to_numpy(), len(graph.concepts)),
        concept=closure["ancestor"].to_numpy(np.int32),
        steps=closure["steps"].to_numpy(np.int16),
    )


def _specificity(values: Floats) -> Specificity:
    by_rank = np.argsort(-values, kind="stable").astype(np.int32)
    return Specificity(values, np.argsort(by_rank).astype(np.int32), by_rank)
