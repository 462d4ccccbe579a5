"""Making a draft the vocabulary: its snapshot first, then the marker, which is the whole switch."""

import dataclasses
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cypher.assets import Asset
from cypher.draft import Draft
from cypher.edits import SEAL, digests, resealed
from cypher.export import Export, export
from cypher.settle import settle
from wsd.home import Cached, Home
from wsd.snapshot import SNAPSHOT_FORMAT
from wsd.snapshot.build import build_snapshot


class Prepared(NamedTuple):
    """The draft's content, where a load has it at hand, and a snapshot that it began while Neo4j was writing."""

    graph: Export
    folder: Path


def commit(
    home: Home, draft: Draft, last_check: Callable[[], None] = lambda: None, prepared: Prepared | None = None
) -> None:
    writer = draft.writer
    try:
        writer.follow(draft.graph.bookmark())
        graph = prepared.graph if prepared else export(draft.graph, draft.marker)
        current = digests(graph)
        draft.add_asset(SEAL, resealed(graph.assets.get(SEAL, {}), current, draft.written))
        cached = new_snapshot(
            home, dataclasses.replace(graph, marker=draft.marker), current, prepared and prepared.folder
        )
        del graph
        last_check()
        home.update(pending=cached, graph=draft.marker.id, server=home.server_name)
        draft.commit()
    except BaseException:
        writer.follow(None)  # That bookmark was for the new snapshot, not for the one that stays.
        raise
    home.update(current=cached, pending=None, edited=None)
    settle(writer)


def new_snapshot(home: Home, graph: Export, digests: Asset, folder: Path | None = None) -> Cached:
    folder = folder or home.new_snapshot_folder(graph.marker.revision)
    try:
        build_snapshot(graph, digests, folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return Cached(folder.name, SNAPSHOT_FORMAT, graph.marker.revision)
