"""Bringing a home's snapshot up to date from Neo4j alone, with read access only."""

from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from cypher.connection import Graph
from cypher.edits import digests, fingerprint
from cypher.errors import HomeError
from cypher.export import export
from cypher.progress import log
from wsd.home import Cached, Home
from wsd.snapshot import SNAPSHOT_FORMAT, Snapshot
from wsd.snapshot.build import build_snapshot
from wsd.sync.access import committed_snapshot, loaded_marker


def refresh_snapshot(home: Home, graph: Graph) -> Cached:
    with home.lock():
        return catch_up(home, graph, "current")


def snapshot_of_graph(home: Home, graph: Graph) -> Cached:
    """A snapshot that equals the graph now, for the Cypher engine. The home's own is left as it is."""
    marker, bookmark, state = loaded_marker(home, graph), graph.bookmark(), home.state()
    for cached in (state.current, state.edited):
        if cached and (cached.bookmark, cached.format) == (bookmark, SNAPSHOT_FORMAT):
            return cached
    # A running load moves the bookmark all the time, and its draft is no part of the vocabulary.
    if (cached := committed_snapshot(home, marker)) and cached.revision == marker.revision and home.is_busy():
        return cached
    log.info("The graph has been written to; reading it again")
    with home.lock():
        return catch_up(home, graph, "edited" if state.current else "current")


def catch_up(home: Home, graph: Graph, slot: Literal["current", "edited"]) -> Cached:
    """Put a snapshot of the graph in a slot of the home, whose lock the caller holds."""
    # Taken first, so that an edit made while we read leaves the snapshot marked as behind.
    bookmark = graph.bookmark()
    marker = loaded_marker(home, graph)
    content = export(graph, marker)
    if loaded_marker(home, graph).revision != marker.revision:
        raise HomeError("A load changed the vocabulary while it was being read. Run the command again.")
    digested = digests(content)
    wanted = fingerprint(content, digested)
    current = committed_snapshot(home, marker)

    def put(cached: Cached, slot: str) -> Cached:
        cached = replace(cached, bookmark=bookmark)
        slots = {"current": current, "pending": None, "edited": None} | {slot: cached}
        home.update(graph=marker.id, server=home.server_name, **slots)
        return cached

    if current and _holds(home, current, marker.revision, wanted):
        return put(current, "current")
    if (edited := home.state().edited) and _holds(home, edited, marker.revision, wanted):
        return put(edited, slot)
    with home.new_snapshot_folder(marker.revision) as folder:
        build_snapshot(content, digested, folder)
        return put(Cached(folder.name, SNAPSHOT_FORMAT, marker.revision), slot)


def _holds(home: Home, cached: Cached, revision: str, wanted: str) -> bool:
    if (cached.revision, cached.format) == (revision, SNAPSHOT_FORMAT):
        with suppress(HomeError):
            return Snapshot(home.snapshots / cached.folder).summary.fingerprint == wanted
    return False
