"""Depths, counts and information content, computed by Cypher and stored on the nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import neo4j

from cypher.batches import BATCH_ROWS
from cypher.draft import Draft
from cypher.errors import HomeError

# A supplementary record is a little more specific than the headings that it maps to.
SUPPLEMENT_BITS = 0.5

_SHAPE = ("subsumer_count", "descendant_count", "leaf_count", "min_depth", "max_depth")
DERIVED_PROPERTIES = (*_SHAPE, "ic_sanchez", "ic_seco", "ic_corpus")
#: The kinds of source that give corpus IC.
COUNTS, PROBABILITIES, CORPUS = "counts", "probabilities", "corpus"


def derive_again(draft: Draft) -> None:
    derive_hierarchy(draft)
    if any(source.kind in (COUNTS, PROBABILITIES, CORPUS) for source in draft.marker.sources):
        derive_corpus_ic(draft)


def derive_hierarchy(draft: Draft, ids: Sequence[str] | None = None) -> None:
    """Store the shape properties and the Sánchez and Seco IC of each concept in the hierarchy, or among `ids`."""
    draft.will_set(*_SHAPE, "ic_sanchez", "ic_seco")
    root = draft.marker.root
    members = _for_all(draft, "derive/counts", ids or draft.ids, "Counting leaves and subsumers", root=root)
    if detached := [member["id"] for member in members if not member["rooted"]]:
        raise HomeError(f"{detached[0]} has no PAR path to the root {root}. Give it a parent and try again.")
    top = next(member for member in members if member["id"] == root)
    depth = 1
    for level in _parents_first(members):
        [done] = draft.run(
            "derive/depth_and_ic",
            ids=level,
            leaves=top["leaves"],
            descendants=top["descendants"],
            supplement_bits=SUPPLEMENT_BITS,
        )
        if done["cycle"]:
            child, parent = done["cycle"]
            raise HomeError(f"The PAR edge from {child} to {parent} is on a cycle. Break it and try again.")
        depth = max(depth, done["depth"] or 0)
    draft.update(depth=depth)


def derive_corpus_ic(draft: Draft) -> None:
    """Propagate the concepts' `count` upwards, or repair their `probability`, and store `ic_corpus`."""
    draft.will_set("ic_corpus")
    members = _for_all(draft, "derive/members", draft.ids, "Finding the hierarchy")
    propagated = any(source.kind == PROBABILITIES for source in draft.marker.sources)
    name, ids = "derive/likelihoods" if propagated else "derive/frequencies", [member["id"] for member in members]
    totals = _for_all(draft, name, ids, "Propagating counts", root=draft.marker.root)
    frequency = {row["id"]: row["frequency"] for row in totals}
    for ids in _parents_first(members):
        draft.run(
            "derive/corpus_ic",
            ids=ids,
            frequencies=[frequency[id] for id in ids],
            total=frequency[draft.marker.root],
            supplement_bits=SUPPLEMENT_BITS,
        )


def _for_all(draft: Draft, name: str, ids: Sequence[str], label: str, **more: object) -> list[neo4j.Record]:
    return draft.run_in_batches(name, label, len(ids), lambda part: {"ids": ids[part], **more})


def _parents_first(members: Iterable[neo4j.Record]) -> Iterator[list[str]]:
    """Batches that never precede a parent: a parent has fewer subsumers than its child."""
    levels = defaultdict(list)
    for member in members:
        levels[member["subsumers"]].append(member["id"])
    for _, ids in sorted(levels.items()):
        for start in range(0, len(ids), BATCH_ROWS):
            yield ids[start : start + BATCH_ROWS]
