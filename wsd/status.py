"""What a home holds, and whether its snapshot equals its graph."""

import msgspec

from cypher.marker import Source
from wsd.home import LOCAL, Home
from wsd.snapshot import Snapshot
from wsd.sync.freshness import answering


class Status(msgspec.Struct):
    home: str
    server: str
    vocabulary: str
    concepts: int
    relations: int
    depth: int
    format: int
    fingerprint: str
    sources: tuple[Source, ...]
    snapshot: str


def status(home: Home) -> Status:
    """Never starts a server, unless a killed load must be resolved."""
    cached = answering(home)
    summary = Snapshot(home.snapshots / cached.folder).summary
    marker, address = summary.marker, home.own_server or home.local_server.running()
    bound_to = home.state().server
    if address:
        server, freshness = address.uri, _compared_with_graph(home)
    elif bound_to != LOCAL:
        server, freshness = str(bound_to), "not checked: NEO4J_URI is not set"
    else:
        unchanged = cached.bookmark is not None and cached.bookmark == home.local_server.bookmark_at_stop()
        server, freshness = ("local, stopped", "up to date" if unchanged else "may be behind: run `wsd refresh`")
    return Status(
        home=str(home.folder),
        server=server,
        vocabulary=marker.name,
        concepts=summary.concepts,
        relations=summary.relations,
        depth=marker.depth,
        format=marker.format,
        fingerprint=summary.fingerprint,
        sources=marker.sources,
        snapshot=freshness,
    )


def _compared_with_graph(home: Home) -> str:
    from wsd.sync.access import connect
    from wsd.sync.refresh import snapshot_of_graph

    with connect(home) as graph:
        equal = snapshot_of_graph(home, graph).folder == answering(home).folder
    return "up to date" if equal else "behind the graph: run `wsd refresh`"
