"""Loading a whole vocabulary as a new generation."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from cypher.draft import Draft
from cypher.edits import analyst_work
from cypher.errors import HomeError, InputError
from cypher.export import export
from cypher.marker import Marker, read_marker
from cypher.progress import log
from cypher.writer import Writer
from loader.hierarchy import tidy
from loader.mesh import read_mesh
from loader.mesh.download import download_mesh
from loader.tables import Tables
from loader.write import write_tables
from wsd.collections import orphaned_mentions
from wsd.home import Home, HomeLike, as_home
from wsd.loading.consent import Consent, require_consent
from wsd.loading.report import LoadReport
from wsd.loading.text_edges import add_text_edges
from wsd.sync.access import connect, write_access
from wsd.sync.commit import commit


def load_mesh(
    *files: str | os.PathLike[str],
    year: int | None = None,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load MeSH from NLM's XML files. With none, download the release of `year`, or the newest."""
    if files and year:
        raise InputError("--year chooses a download. Give either files or a year.")

    def read() -> Tables:
        if files:
            return read_mesh([Path(file) for file in files])
        with tempfile.TemporaryDirectory() as folder:
            return read_mesh([download_mesh(Path(folder), year)])

    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_tables(
    read: Callable[[], Tables], home: Home, *, replace: bool = False, discard_edits: Consent = False
) -> LoadReport:
    if home.state().current and not replace:
        raise _already_loaded(str(home.folder))
    if home.own_server:
        # Before the slow reading, and before taking the lock, which counts as a write.
        with connect(home) as graph:
            _check_vacant(home, read_marker(graph), replace)
    tables = read()
    tidy(tables)
    add_text_edges(tables)
    report = LoadReport(
        tables.name,
        {"concepts": len(tables.concepts), "relations": len(tables.relations)},
        +tables.skipped,
        tables.broken_cycles,
    )
    with write_access(home) as writer:
        _check_vacant(home, writer.marker, replace)
        agreed = _work_at_risk(writer)
        require_consent(agreed, discard_edits)
        additions = {source.kind for source in writer.marker.sources} & {"counts", "ids", "corpus"}
        draft = Draft(writer, new_generation=True)
        log.info("Writing %s concepts to Neo4j", f"{len(tables.concepts):,}")
        write_tables(draft, tables)
        del tables

        def check_edits_made_meanwhile() -> None:
            require_consent([work for work in _work_at_risk(writer) if work not in agreed], discard_edits)

        commit(home, draft, check_edits_made_meanwhile)
        report.orphaned_mentions.update(orphaned_mentions(writer.graph))
    if additions:
        log.info(
            "The previous vocabulary's %s went with it; load them again if needed", " and ".join(sorted(additions))
        )
    return report


def _work_at_risk(writer: Writer) -> list[str]:
    if writer.marker.generation is None:
        return []
    return analyst_work(writer.graph, export(writer.graph, writer.marker))


def _check_vacant(home: Home, marker: Marker | None, replace: bool) -> None:
    if marker and marker.generation is not None and not replace:
        raise _already_loaded(home.server_name)


def _already_loaded(where: str) -> HomeError:
    return HomeError(f"A vocabulary is already loaded in {where}. Add --replace, or give another --home.")
