"""Results saved in the graph. Mentions hold concept ids as properties, and so outlive a vocabulary."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cypher.batches import BATCH_ROWS
from cypher.connection import Graph
from cypher.errors import HomeError, InputError
from cypher.writer import Writer
from wsd.home import Home
from wsd.results import Result
from wsd.sync.access import connect, write_access

COLLECTION_FORMAT = 1

_MENTION_FIELDS = ("start", "end", "text", "concept", "name", "confidence", "reason")
# A stored text weighs as much in a batch as a mention for every so many characters.
_CHARACTERS_A_ROW = 500


class Collection(NamedTuple):
    name: str
    documents: int
    mentions: int
    #: Mentions whose concept the vocabulary no longer has.
    orphaned: int


class Collections:
    def __init__(self, home: Home) -> None:
        self.home = home

    def names(self) -> list[str]:
        with connect(self.home) as graph:
            return _names(graph)

    def summaries(self) -> list[Collection]:
        with connect(self.home) as graph:
            orphaned = orphaned_mentions(graph)
            sizes = graph.read("collections/sizes")
        return [Collection(row["name"], row["documents"], row["mentions"], orphaned[row["name"]]) for row in sizes]

    def save(self, name: str, results: Iterable[Result], *, with_text: bool = False) -> None:
        """Store results under `name`. Saving a document again replaces what was found for it."""
        with self.saving(name, with_text=with_text) as keep:
            for result in results:
                keep(result)

    @contextmanager
    def saving(self, name: str, *, with_text: bool = False) -> Iterator[Callable[[Result], None]]:
        if not name.strip():
            raise InputError("A collection needs a name. Give one after --save.")
        with write_access(self.home) as writer:
            saver = _Saver(writer, name, with_text)
            yield saver.keep
            saver.flush()

    def drop(self, name: str) -> None:
        if name not in self.names():
            raise InputError(f"There is no collection {name!r}. `wsd collections` lists them.")
        with write_access(self.home) as writer:
            writer.run_until_done("collections/drop_some", name=name, most=BATCH_ROWS)
            writer.run("collections/drop", name=name)


def orphaned_mentions(graph: Graph) -> Counter[str]:
    counts: Counter[str] = Counter()
    for row in graph.read("analyst/orphaned_mentions", collection=""):
        counts[row["collection"]] += row["mentions"]
    return counts


def _names(graph: Graph) -> list[str]:
    found = graph.read("collections/names")
    if any(row["format"] > COLLECTION_FORMAT for row in found):
        raise HomeError("A collection was saved by a newer biowsd. Upgrade biowsd.")
    return [row["name"] for row in found]


class _Saver:
    def __init__(self, writer: Writer, name: str, with_text: bool) -> None:
        self.writer, self.name, self.with_text = writer, name, with_text
        self.pieces: list[dict[str, Any]] = []
        self.rows = 0
        self.digests: dict[str, str] = {}
        _names(writer.graph)  # Refuses a graph whose collections are of a newer format.
        for index in ("documents", "mention_concepts", "mention_words"):
            writer.create_index(index)
        writer.run("collections/create", name=name, format=COLLECTION_FORMAT)

    def keep(self, result: Result) -> None:
        document = result.document
        digest = hashlib.sha256(document.text.encode("utf-8", "surrogatepass")).hexdigest()[:16]
        # Numbers start again with every run, so they would make different texts overwrite each other.
        id = f"text-{digest}" if document.id is None else str(document.id)
        if self.digests.setdefault(id, digest) != digest:
            raise InputError(f"Two different texts have the id {id!r}, and one would be lost. Give each its own.")
        mentions = [{field: getattr(it, field) for field in _MENTION_FIELDS} for it in result.mentions]
        all_words = document.start is None and not document.targets
        for first in range(0, len(mentions) or 1, BATCH_ROWS):
            text = document.text if self.with_text and not first else None
            some = mentions[first : first + BATCH_ROWS]
            self.pieces.append(
                {"id": id, "digest": digest, "text": text, "clear": all_words and not first, "mentions": some}
            )
            self.rows += 1 + len(some) + len(text or "") // _CHARACTERS_A_ROW
            if self.rows >= BATCH_ROWS:
                self.flush()

    def flush(self) -> None:
        self.writer.run("collections/save", name=self.name, pieces=self.pieces)
        self.pieces, self.rows = [], 0
