"""Making tables the vocabulary, as a new generation beside the old."""

from collections.abc import Callable
from multiprocessing.pool import ThreadPool

from cypher.derive import CORPUS, COUNTS, PROBABILITIES
from cypher.draft import Draft
from cypher.edits import analyst_work
from cypher.errors import HomeError
from cypher.export import export
from cypher.files import require_space
from cypher.marker import Marker, read_marker
from cypher.progress import log, progress
from cypher.server import DEFAULT, Memory
from cypher.writer import Writer
from loader.hierarchy import tidy
from loader.memory import release_freed_memory
from loader.tables import Tables
from loader.write import write_hierarchy, write_other_edges
from loader.written import before_writing, with_derived
from wsd.collections import orphaned_mentions
from wsd.home import Home
from wsd.loading.consent import Consent, require_consent
from wsd.loading.report import LoadReport
from wsd.loading.text_edges import add_text_edges
from wsd.snapshot.build import NewSnapshot
from wsd.sync.access import connect, write_access
from wsd.sync.commit import Prepared, commit_prepared, prepare

_ADDITIONS = {COUNTS, PROBABILITIES, CORPUS, "ids", "lexicon", "cooccurrence"}
# Low estimates for an edge, of which a concept weighs about ten. They refuse a hopeless load at once.
_STORE_BYTES_A_ROW, _SNAPSHOT_BYTES_A_ROW = 60, 40
# The local server gets more memory for a vocabulary with more edges than this.
_LARGE_EDGES = 2_000_000
# A cache of a quarter of the UMLS's store is enough, since edges are written a tile at a time.
_LARGE = Memory(heap_mb=1280, page_cache_mb=768)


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
