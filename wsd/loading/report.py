"""What a load did."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

_LISTED_CYCLES = 10


@dataclass(frozen=True)
class LoadReport:
    what: str
    #: How many of each thing were stored.
    loaded: Mapping[str, int]
    #: How many rows were left out, by reason.
    skipped: Mapping[str, int] = field(default_factory=dict)
    #: Child and parent of each PAR edge that was dropped to break a cycle.
    broken_cycles: list[tuple[str, str]] = field(default_factory=list)
    #: By collection, how many saved mentions have a concept that the new vocabulary lacks.
    orphaned_mentions: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        lines = [f"Loaded {self.what}: {', '.join(f'{n:,} {thing}' for thing, n in self.loaded.items())}."]
        lines += [f"Skipped {n:,} {reason}." for reason, n in self.skipped.items() if n]
        if self.broken_cycles:
            edges = ", ".join(f"{child} -> {parent}" for child, parent in self.broken_cycles[:_LISTED_CYCLES])
            more = ", ..." * (len(self.broken_cycles) > _LISTED_CYCLES)
            lines.append(f"Broke cycles at {len(self.broken_cycles):,} edges, now BROKEN_PAR: {edges}{more}")
        lines += [
            f"Collection {name!r} has {n:,} mentions whose concept has gone; see `wsd query orphaned-mentions`."
            for name, n in self.orphaned_mentions.items()
        ]
        return "\n".join(lines)
