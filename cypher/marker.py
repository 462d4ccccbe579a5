"""The marker: the one node that says which generation of concepts is the vocabulary."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec

from cypher.errors import HomeError

if TYPE_CHECKING:
    from cypher.connection import Graph

GRAPH_FORMAT = 1
# Values written to a live generation wait under this prefix until the marker commits them.
STAGED = "staged_"
# Neo4j properties cannot hold maps, so these fields are stored as JSON.
_JSON_FIELDS = ("sources", "assets")


class Source(msgspec.Struct, frozen=True):
    """A file that went into the vocabulary."""

    kind: str
    name: str
    sha256: str


class Marker(msgspec.Struct, frozen=True):
    id: str
    format: int
    generation: int | None = None
    #: Changes with every commit, additions such as counts included.
    revision: str = ""
    name: str = ""
    root: str = ""
    #: D of the measures: the greatest depth.
    depth: int = 0
    sources: tuple[Source, ...] = ()
    #: Name to key of the binary data that belongs to this revision.
    assets: dict[str, str] = {}
    last_generation: int = 0
    #: Generations that are to be deleted.
    abandoned: tuple[int, ...] = ()
    #: Properties with staged values: not yet committed, and committed but not yet in place.
    staging: tuple[str, ...] = ()
    staged: tuple[str, ...] = ()
    #: Whether the generation carries the :Concept label.
    labelled: bool = True

    @property
    def settled(self) -> bool:
        return self.labelled and not (self.abandoned or self.staging or self.staged)

    def staged_name(self, name: str) -> str:
        """The property that a reader must try before `name`."""
        return STAGED + name if name in self.staged else name

    def properties(self) -> dict[str, Any]:
        values: dict[str, Any] = msgspec.to_builtins(self)
        return values | {name: msgspec.json.encode(values[name]).decode() for name in _JSON_FIELDS}


def read_marker(graph: Graph) -> Marker | None:
    records = graph.read("export/marker")
    if not records:
        return None
    values = records[0]["marker"]
    if values["format"] > GRAPH_FORMAT:
        raise HomeError(f"The graph has format {values['format']}, from a newer biowsd. Upgrade biowsd.")
    values |= {name: msgspec.json.decode(values[name]) for name in _JSON_FIELDS if name in values}
    return msgspec.convert(values, Marker)
