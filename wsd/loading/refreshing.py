"""Carrying edits made in Neo4j over to the snapshot."""

from cypher.derive import DERIVED_PROPERTIES, derive_again
from wsd.home import HomeLike, as_home
from wsd.loading.amending import amending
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
    with amending(home) as amendment:
        amendment.ask_before_overwriting(DERIVED_PROPERTIES, discard_edits)
        derive_again(amendment.draft)
