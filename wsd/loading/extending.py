"""Adding a user's own concepts to the loaded vocabulary, in a copy of its generation."""

from pathlib import Path

import numpy as np
import pandas as pd

from cypher.derive import DERIVED_PROPERTIES, derive_again
from cypher.draft import Draft
from cypher.edits import digests, edited_properties, fingerprint, foreign_links
from cypher.errors import HomeError
from cypher.export import export
from loader.hierarchy import tidy
from loader.own_table import read_own_table
from loader.tables import Tables
from loader.write import write_additions
from wsd.home import Home
from wsd.loading.amending import live_snapshot
from wsd.loading.consent import Consent, require_consent
from wsd.loading.report import LoadReport
from wsd.loading.text_edges import add_text_edges
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all
from wsd.sync.access import write_access
from wsd.sync.commit import commit


def add_table(path: Path, home: Home, discard_edits: Consent) -> LoadReport:
    home.require_graph()
    with write_access(home) as writer:
        snapshot = live_snapshot(home, writer)

        def loaded_id(name: str) -> str | None:
            [row] = resolve_all(snapshot, [name])
            return snapshot.concepts.id.at(row) if row >= 0 else None

        tables = read_own_table(path, loaded_id)
        extended = _join_loaded(tables, snapshot)
        tidy(tables)
        add_text_edges(tables)
        live = export(writer.graph, writer.marker)
        require_consent(edited_properties(live, DERIVED_PROPERTIES) + foreign_links(writer.graph, live), discard_edits)
        previous = writer.marker
        draft = Draft(writer, new_generation=True)
        draft.update(sources=previous.sources, assets=previous.assets)
        write_additions(draft, previous.generation, tables, extended)
        derive_again(draft)

        def check_unedited() -> None:
            now = export(writer.graph, previous)
            if fingerprint(now, digests(now)) != fingerprint(live, digests(live)):
                raise HomeError("The vocabulary was edited during the load, and nothing was added. Try again.")

        commit(home, draft, check_unedited)
    loaded = {"new concepts": len(tables.concepts) - len(snapshot), "extended concepts": len(extended)}
    return LoadReport(path.name, loaded | {"relations": len(tables.relations)}, +tables.skipped, tables.broken_cycles)


def _join_loaded(tables: Tables, snapshot: Snapshot) -> pd.DataFrame:
    """Add the loaded concepts, marked as such, for edges to lead to. Return the table's rows for loaded ones."""
    table, rows = snapshot.concepts, np.arange(len(snapshot))
    terms = [table.terms.list_at(row) for row in rows.tolist()]
    loaded = pd.DataFrame({"id": table.id.take(rows), "name": table.name.take(rows), "terms": terms}, dtype=object)
    is_loaded = tables.concepts["id"].isin(loaded["id"])
    extended = tables.concepts[is_loaded]
    others = loaded[loaded["id"] != snapshot.marker.root].assign(loaded=True)
    tables.concepts = pd.concat([tables.concepts[~is_loaded], others], ignore_index=True)
    return extended
