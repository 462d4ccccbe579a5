"""Carrying edits made in Neo4j over to the snapshot."""

from cypher.derive import SHAPE_PROPERTIES, derive_corpus_ic, derive_hierarchy
from wsd.home import HomeLike, as_home
from wsd.loading.additions import amending
from wsd.loading.consent import Consent
from wsd.sync.access import connect
from wsd.sync.refresh import refresh_snapshot


def refresh(*, home: HomeLike = None, derive: bool = False, discard_edits: Consent = False) -> None:
    """Rebuild the snapshot from Neo4j. Only `derive` writes: it computes depths and IC again first."""
    home = as_home(home)
    home.require_graph()
    if not derive:
        with connect(home) as graph:
            refresh_snapshot(home, graph)
        return
    derived = (*SHAPE_PROPERTIES, "ic_sanchez", "ic_seco", "ic_corpus")
    with amending(home) as amendment:
        amendment.ask_before_overwriting(derived, discard_edits)
        draft = amendment.draft
        derive_hierarchy(draft)
        if any(source.kind in ("counts", "corpus") for source in draft.marker.sources):
            derive_corpus_ic(draft)
