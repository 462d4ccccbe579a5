"""A change to the loaded vocabulary: staged on its nodes, and committed through the marker."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cypher.draft import Draft
from cypher.edits import edited_properties
from cypher.export import export
from cypher.writer import Writer
from wsd.home import Home
from wsd.loading.consent import Consent, require_consent
from wsd.snapshot import SNAPSHOT_FORMAT, Snapshot
from wsd.sync.access import write_access
from wsd.sync.commit import commit
from wsd.sync.refresh import catch_up


class Amendment(NamedTuple):
    draft: Draft
    snapshot: Snapshot

    def ask_before_overwriting(self, properties: Iterable[str], discard_edits: Consent) -> None:
        live = export(self.draft.graph, self.draft.writer.marker)
        require_consent(edited_properties(live, properties), discard_edits)


@contextmanager
def amending(home: Home) -> Iterator[Amendment]:
    """Yield a draft on the live generation, with a snapshot of it, and commit on success."""
    home.require_graph()
    with write_access(home) as writer:
        snapshot, draft = live_snapshot(home, writer), Draft(writer, new_generation=False)
        yield Amendment(draft, snapshot)
        commit(home, draft)


def live_snapshot(home: Home, writer: Writer) -> Snapshot:
    cached = home.state().current
    if not (cached and writer.bookmark and cached.format == SNAPSHOT_FORMAT):
        cached = catch_up(home, writer.graph, "current")
        writer.follow(cached.bookmark)
    return Snapshot(home.snapshots / cached.folder)
