"""Opening the snapshot that answers for a home, and saying so when it may be behind."""

import warnings
from contextlib import suppress

from cypher.errors import HomeBusyError, HomeError, StaleSnapshotWarning, UnreachableError
from wsd.home import LOCAL, Cached, Home
from wsd.snapshot import SNAPSHOT_FORMAT, Snapshot

# The modules that reach Neo4j are imported late: with the server stopped a command needs none of them.


def open_snapshot(home: Home) -> Snapshot:
    cached = answering(home)
    try:
        snapshot = Snapshot(home.snapshots / cached.folder)
    except HomeError:
        if answering(home).folder != cached.folder:
            return open_snapshot(home)  # A load committed just now.
        raise
    if doubt := _doubt(home, cached):
        warnings.warn(doubt, StaleSnapshotWarning, stacklevel=2)
    return snapshot


def answering(home: Home) -> Cached:
    """The snapshot of the last load that committed, in the present format."""
    state = home.state()
    cached = state.current
    if state.pending or (cached and cached.format != SNAPSHOT_FORMAT):
        from cypher.marker import read_marker
        from wsd.sync.access import committed_snapshot, connect
        from wsd.sync.refresh import refresh_snapshot

        with connect(home) as graph:
            with suppress(HomeBusyError), home.lock(0):
                home.update(current=committed_snapshot(home, read_marker(graph)), pending=None)
            cached = committed_snapshot(home, read_marker(graph))
            if cached and cached.format != SNAPSHOT_FORMAT:
                cached = refresh_snapshot(home, graph)
    if cached is None:
        raise home.nothing_loaded()
    return cached


def _doubt(home: Home, cached: Cached) -> str | None:
    bound_to = home.state().server
    if not home.own_server and bound_to != LOCAL:
        return f"NEO4J_URI is not set, so the snapshot was not checked against {bound_to}."
    if home.own_server or home.local_server.running():
        from wsd.sync.access import connect

        try:
            with connect(home) as graph:
                bookmark: str | None = graph.bookmark()
        except UnreachableError:
            return f"Cannot reach {home.server_name}, so the snapshot was not checked against the graph."
    else:
        bookmark = home.local_server.bookmark_at_stop()
    current = home.state().current  # Connecting may have finished a load, and moved its bookmark on.
    if bookmark is not None and current and current.folder == cached.folder and bookmark == current.bookmark:
        return None
    return "The graph may have changed since the snapshot was made. Run `wsd refresh` to be sure."
