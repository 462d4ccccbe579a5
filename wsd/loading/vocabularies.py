"""Loading a whole vocabulary as a new generation."""

import os
import tempfile
from collections.abc import Callable, Collection
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

from cypher.draft import Draft
from cypher.edits import analyst_work
from cypher.errors import HomeError, InputError
from cypher.export import export
from cypher.files import require_space
from cypher.marker import Marker, read_marker
from cypher.progress import log, progress
from cypher.server import DEFAULT, Memory
from cypher.writer import Writer
from loader.hierarchy import tidy
from loader.memory import release_freed_memory
from loader.mesh import read_mesh
from loader.mesh.download import download_mesh
from loader.obo import read_obo
from loader.own_table import read_own_table
from loader.tables import Tables
from loader.umls import read_umls
from loader.umls.selection import Choice, Selection, read_config
from loader.write import write_hierarchy, write_other_edges
from loader.written import before_writing, with_derived
from wsd.collections import orphaned_mentions
from wsd.home import Home, HomeLike, as_home
from wsd.loading.consent import Consent, require_consent
from wsd.loading.extending import add_table
from wsd.loading.report import LoadReport
from wsd.loading.text_edges import add_text_edges
from wsd.snapshot.build import NewSnapshot
from wsd.sync.access import connect, write_access
from wsd.sync.commit import Prepared, commit_prepared, prepare

_ADDITIONS = {"counts", "probabilities", "ids", "corpus", "lexicon", "cooccurrence"}
# Low estimates for an edge, of which a concept weighs about ten. They refuse a hopeless load at once.
_STORE_BYTES_A_ROW, _SNAPSHOT_BYTES_A_ROW = 60, 40
# The local server gets more memory for a vocabulary with more edges than this.
_LARGE_EDGES = 2_000_000
# A cache of a quarter of the UMLS's store is enough, since edges are written a tile at a time.
_LARGE = Memory(heap_mb=1280, page_cache_mb=768)


def load_mesh(
    *files: str | os.PathLike[str],
    year: int | None = None,
    supplementary: bool = False,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load MeSH from NLM's XML, ASCII or tree files. With none, download the release of `year`, or the newest."""
    if files and (year or supplementary):
        raise InputError("--year and --supplementary choose a download. Leave them out, or the files.")

    def read() -> Tables:
        if files:
            return read_mesh([Path(file) for file in files])
        with tempfile.TemporaryDirectory() as folder:
            return read_mesh(download_mesh(Path(folder), year, supplementary=supplementary))

    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_umls(
    release: str | os.PathLike[str],
    *,
    hierarchy: Collection[str] | None = None,
    relations: Collection[str] | None = None,
    sources: Collection[str] | None = None,
    languages: Collection[str] | None = None,
    config: str | os.PathLike[str] | None = None,
    network: str | os.PathLike[str] | None = None,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load the UMLS from a folder or zip file. The choices override those of a UMLS::Similarity `config` file."""
    choices = {"hierarchy": hierarchy, "relations": relations, "sources": sources, "languages": languages}
    selection = read_config(Path(config)) if config else Selection()
    selection = selection._replace(**{name: Choice.of(names) for name, names in choices.items() if names})
    read = partial(read_umls, Path(release), selection, Path(network) if network else None)
    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_obo(
    *files: str | os.PathLike[str], home: HomeLike = None, replace: bool = False, discard_edits: Consent = False
) -> LoadReport:
    """Load OBO ontologies as one vocabulary."""
    read = partial(read_obo, [Path(file) for file in files])
    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_table(
    file: str | os.PathLike[str],
    *,
    add: bool = False,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load a table of id, name, synonyms, parents and definition; with `add`, into the loaded vocabulary."""
    if add and replace:
        raise InputError("Give either --add or --replace.")
    if add:
        return add_table(Path(file), as_home(home), discard_edits)
    return load_tables(partial(read_own_table, Path(file)), as_home(home), replace=replace, discard_edits=discard_edits)


def load_tables(
    read: Callable[[], Tables], home: Home, *, replace: bool = False, discard_edits: Consent = False
) -> LoadReport:
    if home.state().current and not replace:
        raise _already_loaded(str(home.folder))
    if home.own_server:
        # Before the slow reading, and before taking the lock, which counts as a write.
        with connect(home) as graph:
            _check_vacant(home, read_marker(graph), replace)
    log.debug("Reading the source")
    tables = read()
    log.debug("Tidying the hierarchy")
    tidy(tables)
    release_freed_memory()
    log.debug("Indexing terms and linking definitions")
    terms = add_text_edges(tables)
    report = LoadReport(
        tables.name,
        {"concepts": len(tables.concepts), "relations": len(tables.relations)},
        +tables.skipped,
        tables.broken_cycles,
    )
    with write_access(home, _LARGE if len(tables.relations) > _LARGE_EDGES else DEFAULT) as writer:
        _check_vacant(home, writer.marker, replace)
        agreed = _work_at_risk(writer)
        require_consent(agreed, discard_edits)
        additions = {source.kind for source in writer.marker.sources} & _ADDITIONS
        in_store = _STORE_BYTES_A_ROW * writer.graph.local
        require_space(
            home.folder, (in_store + _SNAPSHOT_BYTES_A_ROW) * (len(tables.relations) + 10 * len(tables.concepts))
        )
        draft = Draft(writer, new_generation=True)
        log.info("Writing %s concepts to Neo4j", f"{len(tables.concepts):,}")

        def check_edits_made_meanwhile() -> None:
            require_consent([work for work in _work_at_risk(writer) if work not in agreed], discard_edits)

        with home.new_snapshot_folder(draft.marker.revision) as folder:
            snapshot = NewSnapshot(folder)
            snapshot.save_terms(terms)
            del terms
            prepared = _write_and_prepare(draft, tables, snapshot)
            del tables
            log.debug("Committing")
            commit_prepared(home, draft, lambda: prepared, check_edits_made_meanwhile)
        report.orphaned_mentions.update(orphaned_mentions(writer.graph))
    if additions:
        log.info(
            "The previous vocabulary's %s went with it; load them again if needed", " and ".join(sorted(additions))
        )
    return report


def _write_and_prepare(draft: Draft, tables: Tables, snapshot: NewSnapshot) -> Prepared:
    """Write the tables to Neo4j, and meanwhile build their snapshot."""
    written = before_writing(tables)
    release_freed_memory()
    with ThreadPool(1) as meanwhile:  # Unlike an executor, it does not hold up Ctrl-C.
        knowledge = meanwhile.apply_async(snapshot.save_knowledge, (written,))
        nodes = write_hierarchy(draft, tables)
        log.debug("Reading the hierarchy back")
        rest = meanwhile.apply_async(prepare, (snapshot, draft, with_derived(written, draft)))
        log.debug("Writing the other edges")
        write_other_edges(draft, tables, nodes)
        log.debug("Waiting for the snapshot")
        with progress("Building the snapshot"):
            knowledge.get()
            return rest.get()


def _work_at_risk(writer: Writer) -> list[str]:
    if writer.marker.generation is None:
        return []
    return analyst_work(writer.graph, export(writer.graph, writer.marker))


def _check_vacant(home: Home, marker: Marker | None, replace: bool) -> None:
    if marker and marker.generation is not None and not replace:
        raise _already_loaded(home.server_name)


def _already_loaded(where: str) -> HomeError:
    return HomeError(f"A vocabulary is already loaded in {where}. Add --replace, or give another --home.")
