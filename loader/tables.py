"""The tables that every source becomes."""

from collections import Counter
from dataclasses import dataclass, field

import pandas as pd

from cypher.assets import Asset
from cypher.marker import Source

ROOT = "ROOT"
RELATION_COLUMNS = ["source", "type", "target"]


@dataclass
class Tables:
    """A vocabulary before it is written.

    `concepts` has `id`, `name` and `terms`, and any other node property as a further column. Rows with
    `loaded` set are in the graph already.
    `relations` has `source`, `type` and `target`, and optionally a `label`. A PAR edge points to the parent.
    """

    name: str
    concepts: pd.DataFrame
    relations: pd.DataFrame
    sources: list[Source]
    #: Rows that were left out, by reason.
    skipped: Counter[str] = field(default_factory=Counter)
    #: Concepts that the source marks as tops, where a cycle through one is to be entered.
    tops: list[str] = field(default_factory=list)
    assets: dict[str, Asset] = field(default_factory=dict)
    #: Child and parent of each PAR edge that was dropped to break a cycle.
    broken_cycles: list[tuple[str, str]] = field(default_factory=list)
