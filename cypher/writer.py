"""The right to write: one holder at a time, and no batch commits after its holder has lost it."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
import neo4j

from cypher.batches import BATCH_ROWS
from cypher.connection import Graph
from cypher.errors import HomeError, QueryTimeoutError, ServerError
from cypher.marker import GRAPH_FORMAT, Marker, read_marker
from cypher.progress import progress
from cypher.queries import query

LOCK_WAIT_SECONDS = 4


class Writer:
    """Runs guarded batches, and notices whether anyone else wrote between them."""

    marker: Marker

    def __init__(self, graph: Graph, before_batch: Callable[[], None]) -> None:
        self.graph = graph
        self._before_batch = before_batch
        self._token = secrets.token_hex(8)
        #: The latest bookmark, for as long as every write since `follow` was this writer's.
        self.bookmark: str | None = None

    def follow(self, bookmark: str | None) -> None:
        self.bookmark = bookmark

    def run(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        with self._own_writes():
            return self._batch(name, parameters)

    def run_until_done(self, name: str, /, **parameters: Any) -> None:
        """For a query that deletes a bounded part, and returns how much it `found`."""
        while self.run(name, **parameters)[0]["found"]:
            pass

    def run_in_batches(
        self, name: str, label: str, rows: int, parameters: Callable[[slice], dict[str, Any]], size: int = BATCH_ROWS
    ) -> list[neo4j.Record]:
        """Batches that do not depend on each other, two at a time: one runs while the other commits."""
        records = []
        lanes = ThreadPoolExecutor(2)
        with self._own_writes(), progress(label, rows) as advance:
            try:
                parts = (slice(start, start + size) for start in range(0, rows, size))
                for some in lanes.map(lambda part: self._batch(name, parameters(part)), parts):
                    records += some
                    advance(size)
            finally:
                lanes.shutdown(cancel_futures=True)
        return records

    def _batch(self, name: str, parameters: dict[str, Any]) -> list[neo4j.Record]:
        def batch(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            records = list(transaction.run(query(name), parameters))
            if transaction.run(query("write/check_token")).value() != [self._token]:
                raise HomeError("Another load took over this server. Try again when it has finished.")
            return records

        self._before_batch()
        with self.graph.session(write=True) as session:
            # Retries a batch that another transaction deadlocked.
            return session.execute_write(batch)

    def run_unguarded(self, name: str, /, **parameters: Any) -> None:
        """For schema changes, which cannot share a transaction, and for taking the token."""
        with self._own_writes(), self.graph.session(write=True) as session:
            session.run(query(name), parameters).consume()

    def create_index(self, name: str) -> None:
        with self._own_writes(), self.graph.session(write=True) as session:
            # One whose building met a full disk would never come online.
            if session.run(query("schema/failed"), name=f"wsd_{name}").value():
                session.run(query("schema/drop"), name=f"wsd_{name}").consume()
            session.run(query(f"schema/{name}")).consume()
            session.run(query("schema/online"), name=f"wsd_{name}").consume()

    def set_marker(self, **changes: Any) -> None:
        marker = msgspec.structs.replace(self.marker, **changes)
        self.run("write/set_marker", values=marker.properties())
        self.marker = marker

    def take_token(self) -> None:
        self.run_unguarded("write/set_marker", values={"token": self._token})
        self.reread_marker()

    def reread_marker(self) -> None:
        marker = read_marker(self.graph)
        assert marker is not None
        self.marker = marker

    @contextmanager
    def _own_writes(self) -> Iterator[None]:
        if self.bookmark is not None and self.graph.bookmark() != self.bookmark:
            self.bookmark = None
        yield
        if self.bookmark is not None:
            self.bookmark = self.graph.bookmark()


@contextmanager
def writing(
    graph: Graph, bookmark: str | None = None, before_batch: Callable[[], None] = lambda: None
) -> Iterator[Writer]:
    """Hold the server's write lock. `bookmark` is carried forward while nobody else writes."""
    before_batch()  # Taking the lock is a write too.
    writer = Writer(graph, before_batch)
    writer.follow(bookmark)
    if read_marker(graph) is None:
        writer.create_index("marker")
        writer.create_index("lock")
        writer.run_unguarded("write/create_singletons", format=GRAPH_FORMAT)
    with _lock(graph):
        writer.take_token()
        yield writer


@contextmanager
def _lock(graph: Graph) -> Iterator[None]:
    # A time limit covers a whole transaction, so the wait is tried in one that is not kept.
    try:
        with graph.session(write=True) as session:
            probe = session.begin_transaction(timeout=LOCK_WAIT_SECONDS)
            probe.run(query("write/hold_lock")).consume()
            probe.rollback()
    except QueryTimeoutError:
        raise HomeError("Another load is running on this server. Try again when it has finished.") from None
    with graph.session(write=True) as session:
        held = session.begin_transaction(timeout=0)
        held.run(query("write/hold_lock")).consume()
        try:
            yield
        finally:
            # A dead connection has freed the lock already.
            with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError, ServerError):
                held.rollback()
