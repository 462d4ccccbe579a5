"""Concepts, and the way between two of them, as users see them."""

import math
from dataclasses import dataclass, field

from wsd.snapshot import Snapshot


@dataclass(frozen=True)
class Concept:
    """A value that is undefined for the concept, such as corpus IC with no counts, is NaN or None."""

    id: str
    name: str
    terms: tuple[str, ...] = field(repr=False)
    definition: str = field(repr=False)
    tree_numbers: tuple[str, ...] = field(repr=False)
    other_ids: tuple[str, ...] = field(repr=False)
    semantic_types: tuple[str, ...] = field(repr=False)
    min_depth: int | None = field(repr=False)
    max_depth: int | None = field(repr=False)
    ic_sanchez: float = field(repr=False, compare=False)
    ic_seco: float = field(repr=False, compare=False)
    ic_corpus: float = field(repr=False, compare=False)


@dataclass(frozen=True)
class ConceptPath:
    """The shortest path that goes up and then down, and the least common subsumers."""

    concepts: tuple[Concept, ...]
    #: Where the path turns. An LCS may lie elsewhere.
    turn: Concept
    #: The deepest common ancestor, which wup and nam use.
    lcs_by_depth: Concept
    #: The common ancestor of greatest IC, which res, lin, jcn and garla use.
    lcs_by_ic: Concept

    @property
    def length(self) -> int:
        return len(self.concepts)


def concept_at(snapshot: Snapshot, row: int) -> Concept:
    table = snapshot.concepts
    values = {name: float(by.value[row]) for name, by in snapshot.specificity.items()}
    depths = float(table.min_depth[row]), values.pop("max_depth")
    min_depth, max_depth = (None if math.isnan(depth) else int(depth) for depth in depths)
    return Concept(
        id=table.id.at(row),
        name=table.name.at(row),
        terms=tuple(table.terms.list_at(row)),
        definition=table.definition.at(row),
        tree_numbers=tuple(table.tree_numbers.list_at(row)),
        other_ids=tuple(table.other_ids.list_at(row)),
        semantic_types=tuple(table.semantic_types.list_at(row)),
        min_depth=min_depth,
        max_depth=max_depth,
        **values,
    )
