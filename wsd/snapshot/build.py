"""Turning an export of the graph into a snapshot."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from cypher.assets import Asset
from cypher.edits import fingerprint
from cypher.errors import HomeError
from cypher.export import Export
from cypher.files import require_space, whole_file
from cypher.lists import each_list, list_lengths
from cypher.marker import Marker
from cypher.progress import progress
from loader.memory import release_freed_memory
from wsd.arrays import Floats
from wsd.arrays.keys import KeyTable, hash_texts
from wsd.arrays.ragged import group_offsets
from wsd.arrays.store import map_arrays, save_arrays
from wsd.arrays.strings import Strings
from wsd.knowledge import Links
from wsd.knowledge.build import save_knowledge
from wsd.knowledge.citations import build_citations
from wsd.knowledge.kinds import build_kinds
from wsd.knowledge.lexicon import compound_forms, variant_forms
from wsd.knowledge.proposals import build_proposals
from wsd.snapshot import (
    SNAPSHOT_FORMAT,
    SPECIFICITIES,
    Ancestors,
    Concepts,
    Identifiers,
    SemanticType,
    Snapshot,
    Specificity,
    Summary,
)
from wsd.text.term_index import Form, TermIndex, build_term_index, vocabulary_forms

# A concept that was never counted may still occur.
_LEAST_PRIOR = 0.01


class NewSnapshot:
    """A snapshot in the making. A load saves each part as soon as it can, while Neo4j is writing."""

    _summary: Summary

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._has_terms = self._has_knowledge = False

    def save_terms(self, terms: TermIndex) -> None:
        save_arrays(terms, self.folder, "terms")
        self._has_terms = True

    def save_knowledge(self, graph: Export) -> None:
        """Needs nothing that Cypher derives."""
        save_knowledge(graph, self.folder)
        self._has_knowledge = True
        release_freed_memory()

    def save_rest(self, graph: Export, digests: Asset) -> None:
        folder, lexicon = self.folder, graph.assets.get("lexicon", {})
        self._summary = _summary(graph, digests)
        save_arrays(_concepts(graph), folder, "concepts")
        save_arrays(_identifiers(graph), folder, "identifiers")
        save_arrays(_ancestors(graph), folder, "ancestors")
        save_arrays(build_kinds(graph.concepts["name"], graph.ancestors), folder, "kinds")
        for name in SPECIFICITIES:
            save_arrays(_specificity(graph.concepts[name].to_numpy()), folder, name)
        if not self._has_knowledge and not _reuse_knowledge(self._summary.wording, folder):
            self.save_knowledge(graph)
        if not self._has_terms:
            self.save_terms(_term_index(graph))
        save_arrays(build_term_index(compound_forms(lexicon)), folder, "compounds")
        if citations := graph.assets.get("citations"):
            save_arrays(build_citations(citations, graph.concepts["id"]), folder, "citations")
        terms, links = map_arrays(TermIndex, folder, "terms"), map_arrays(Links, folder, "knowledge.links")
        log_prior = map_arrays(Concepts, folder, "concepts").log_prior
        release_freed_memory()
        save_arrays(build_proposals(graph, terms, links, log_prior), folder, "proposals")

    def finish(self, marker: Marker) -> None:
        with whole_file(self.folder / "summary.json") as stream:
            stream.write(msgspec.json.encode(msgspec.structs.replace(self._summary, marker=marker)))


def build_snapshot(graph: Export, digests: Asset, folder: Path) -> None:
    snapshot = NewSnapshot(folder)
    with progress("Building the snapshot"):
        snapshot.save_rest(graph, digests)
    snapshot.finish(graph.marker)


def _summary(graph: Export, digests: Asset) -> Summary:
    concepts, network = graph.concepts, graph.assets.get("network", {})
    worded = {name: digests[name] for name in ("id", "name", "terms", "definition", "notes", "relations")}
    return Summary(
        marker=graph.marker,
        fingerprint=fingerprint(graph, digests),
        concepts=len(concepts),
        relations=len(graph.relations),
        counted=bool(concepts["count"].notna().any()),
        wording=f"{SNAPSHOT_FORMAT}-{fingerprint(graph, worded)}",
        network=[
            SemanticType(**dict(zip(network, map(str, row), strict=True)))
            for row in zip(*network.values(), strict=True)
        ],
        types_in_use=sorted(set(chain.from_iterable(each_list(concepts["semantic_types"])))),
    )


def _term_index(graph: Export) -> TermIndex:
    def forms() -> Iterator[Form]:
        return vocabulary_forms(graph.concepts["name"], each_list(graph.concepts["terms"]))

    terms = build_term_index(forms())
    variants = list(variant_forms(graph.assets.get("lexicon", {}), terms))
    return build_term_index(chain(forms(), variants)) if variants else terms


def _reuse_knowledge(wording: str, folder: Path) -> bool:
    """Copy it from a snapshot with the same `wording`: it is the slowest part to build."""
    for other in folder.parent.iterdir():
        if other != folder and _wording_of(other) == wording:
            for path in other.glob("knowledge.*"):
                require_space(folder, path.stat().st_size)
                with path.open("rb") as old, whole_file(folder / path.name) as new:
                    shutil.copyfileobj(old, new)
            return True
    return False


def _wording_of(folder: Path) -> str | None:
    with suppress(HomeError):
        return Snapshot(folder).summary.wording
    return None


def _concepts(graph: Export) -> Concepts:
    table = graph.concepts
    edges = sum(np.bincount(graph.relations[end], minlength=len(table)) for end in ("source", "target"))
    counted = table["count"].notna().any()
    prior = table["count"].fillna(0).to_numpy() if counted else np.asarray(edges)
    return Concepts(
        id=Strings.of(table["id"]),
        name=Strings.of(table["name"]),
        definition=Strings.of(table["definition"]),
        notes=Strings.of_lists(each_list(table["notes"])),
        terms=Strings.of_lists(each_list(table["terms"])),
        tree_numbers=Strings.of_lists(each_list(table["tree_numbers"])),
        other_ids=Strings.of_lists(each_list(table["other_ids"])),
        semantic_types=Strings.of_lists(each_list(table["semantic_types"])),
        min_depth=table["min_depth"].to_numpy(np.float32),
        log_prior=np.log(prior / max(prior.mean(), 1e-9) + _LEAST_PRIOR).astype(np.float32),
    )


def _identifiers(graph: Export) -> Identifiers:
    aliases = graph.concepts["other_ids"]
    own = hash_texts(id.upper() for id in graph.concepts["id"])
    other = hash_texts(alias.upper() for alias in chain.from_iterable(each_list(aliases)))
    # An id of the vocabulary's own wins over an alias that looks the same.
    free = KeyTable.of(own).rows(other) < 0
    keys = np.concatenate([own, other[free]])
    each = np.arange(len(own), dtype=np.int32)
    concepts = np.concatenate([each, each.repeat(list_lengths(aliases))[free]])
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
