"""A change to the vocabulary that nobody sees until it commits."""

import secrets
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

import msgspec
import neo4j

from cypher.assets import Asset, write_asset
from cypher.batches import BATCH_ROWS, concept_ids
from cypher.marker import STAGED, Source
from cypher.writer import Writer


class Draft:
    """A new generation, or staged values on the live one. `marker` is what the commit will write."""

    def __init__(self, writer: Writer, *, new_generation: bool) -> None:
        self.writer = writer
        self.graph = writer.graph
        self.new_generation = new_generation
        self.prefix = "" if new_generation else STAGED
        #: The properties that the product itself sets, and that are so no analyst's edit.
        self.written: set[str] = set()
        live = writer.marker
        self.marker = msgspec.structs.replace(live, revision=secrets.token_hex(8))
        if new_generation:
            generation = live.last_generation + 1
            # Listed as abandoned until the commit, so that a killed load is swept by the next.
            writer.set_marker(last_generation=generation, abandoned=(generation,))
            self.update(
                generation=generation,
                last_generation=generation,
                abandoned=() if live.generation is None else (live.generation,),
                labelled=False,
                sources=(),
                assets={},
            )

    @cached_property
    def ids(self) -> list[str]:
        """Every concept's id. First read after the concepts are written."""
        return concept_ids(self.graph, self.marker.generation)

    def update(self, **changes: Any) -> None:
        self.marker = msgspec.structs.replace(self.marker, **changes)

    def add_sources(self, sources: Sequence[Source], *, replacing: Collection[str] = ()) -> None:
        kept = [old for old in self.marker.sources if old.kind not in replacing and old not in sources]
        self.update(sources=(*kept, *sources))

    def add_asset(self, name: str, arrays: Asset) -> None:
        self.update(assets=self.marker.assets | {name: write_asset(self.writer, arrays)})

    def will_set(self, *names: str) -> None:
        """Announce properties before writing them, so that a killed draft can be cleared away."""
        self.written.update(names)
        if not self.new_generation:
            self.update(staged=tuple(dict.fromkeys((*self.marker.staged, *names))))
            self.writer.set_marker(staging=self.marker.staged)

    def set_property(self, name: str, ids: Sequence[str], values: Sequence[Any]) -> None:
        self.will_set(name)
        self.run_in_batches(
            "load/set_property",
            f"Writing {name}",
            len(ids),
            lambda part: {"property": self.prefix + name, "ids": ids[part], "values": values[part]},
        )

    def run(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.writer.run(name, generation=self.marker.generation, prefix=self.prefix, **parameters)

    def run_in_batches(
        self, name: str, label: str, rows: int, parameters: Callable[[slice], dict[str, Any]], size: int = BATCH_ROWS
    ) -> list[neo4j.Record]:
        own = {"generation": self.marker.generation, "prefix": self.prefix}
        return self.writer.run_in_batches(name, label, rows, lambda part: own | parameters(part), size)

    def commit(self) -> None:
        self.writer.set_marker(**msgspec.structs.asdict(self.marker))
