"""Making a draft the vocabulary: its snapshot first, then the marker, which is the whole switch."""

from collections.abc import Callable
from typing import NamedTuple

from cypher.assets import Asset
from cypher.draft import Draft
from cypher.edits import SEAL, digests, resealed
from cypher.export import Export, export
from cypher.progress import log, progress
from cypher.settle import settle
from wsd.home import Cached, Home
from wsd.snapshot import SNAPSHOT_FORMAT
from wsd.snapshot.build import NewSnapshot


class Prepared(NamedTuple):
    """A draft's snapshot, which lacks only the marker, and its seal."""

    snapshot: NewSnapshot
    seal: Asset


def prepare(snapshot: NewSnapshot, draft: Draft, graph: Export) -> Prepared:
    """`graph` is the draft's content. Nothing here reaches Neo4j."""
    current = digests(graph)
    snapshot.save_rest(graph, current)
    return Prepared(snapshot, resealed(graph.assets.get(SEAL, {}), current, draft.written))


def commit(home: Home, draft: Draft, last_check: Callable[[], None] = lambda: None) -> None:
    """Read the draft back for its snapshot, and commit it."""
    with home.new_snapshot_folder(draft.marker.revision) as folder:

        def read_back() -> Prepared:
            graph = export(draft.graph, draft.marker)
            with progress("Building the snapshot"):
                return prepare(NewSnapshot(folder), draft, graph)

        commit_prepared(home, draft, read_back, last_check)


def commit_prepared(home: Home, draft: Draft, prepared: Callable[[], Prepared], last_check: Callable[[], None]) -> None:
    writer = draft.writer
    try:
        writer.follow(draft.graph.bookmark())
        snapshot, seal = prepared()
        draft.add_asset(SEAL, seal)
        snapshot.finish(draft.marker)
        last_check()
        cached = Cached(snapshot.folder.name, SNAPSHOT_FORMAT, draft.marker.revision)
        home.update(pending=cached, graph=draft.marker.id, server=home.server_name)
        draft.commit()
    except BaseException:
        writer.follow(None)  # That bookmark was for the new snapshot, not for the one that stays.
        raise
    home.update(current=cached, pending=None, edited=None)
    log.debug("Labelling the concepts")
    settle(writer)
