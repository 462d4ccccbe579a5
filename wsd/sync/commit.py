"""Making a draft the vocabulary: its snapshot first, then the marker, which is the whole switch."""

import dataclasses
import shutil
from collections.abc import Callable

from cypher.assets import Asset
from cypher.draft import Draft
from cypher.edits import SEAL, digests, resealed
from cypher.export import Export, export
from cypher.settle import settle
from wsd.home import Cached, Home
from wsd.snapshot import SNAPSHOT_FORMAT
from wsd.snapshot.build import Prepared, build_snapshot


def commit(
    home: Home, draft: Draft, last_check: Callable[[], None] = lambda: None, prepared: Prepared | None = None
) -> None:
    writer = draft.writer
    try:
        writer.follow(draft.graph.bookmark())
        graph = prepared.graph if prepared else export(draft.graph, draft.marker)
        current = digests(graph)
        draft.add_asset(SEAL, resealed(graph.assets.get(SEAL, {}), current, draft.written))
        cached = new_snapshot(home, dataclasses.replace(graph, marker=draft.marker), current, prepared)
        del graph
        last_check()
        home.update(pending=cached, graph=draft.marker.id, server=home.server_name)
        draft.commit()
    except BaseException:
        writer.follow(None)  # That bookmark was for the new snapshot, not for the one that stays.
        raise
    home.update(current=cached, pending=None, edited=None)
    settle(writer)


def new_snapshot(home: Home, graph: Export, digests: Asset, prepared: Prepared | None = None) -> Cached:
    folder = home.new_snapshot_folder(graph.marker.revision)
    try:
        build_snapshot(graph, digests, folder, prepared)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return Cached(folder.name, SNAPSHOT_FORMAT, graph.marker.revision)
