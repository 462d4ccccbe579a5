"""Adding CUIs, counts, a lexicon or co-occurrences to the loaded vocabulary."""

import os
from collections import defaultdict
from pathlib import Path

import numpy as np

from cypher.derive import COUNTS, PROBABILITIES, derive_corpus_ic
from cypher.errors import InputError
from loader.counts import read_counts
from loader.ids import read_ids
from loader.lexicon import read_lexicon
from loader.sources import describe
from wsd.arrays import Floats, Ints
from wsd.formats.word_pairs import count_pairs, within_cut_offs
from wsd.home import HomeLike, as_home
from wsd.knowledge.lexicon import lexicon_asset
from wsd.loading.amending import Amendment, amending
from wsd.loading.consent import Consent
from wsd.loading.report import LoadReport
from wsd.options import CUT_OFFS
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all

_UNKNOWN = "rows whose concept is not in the vocabulary"


def load_ids(file: str | os.PathLike[str], *, home: HomeLike = None) -> LoadReport:
    """Attach CUIs from a table of CUIs and the vocabulary's own ids. Earlier ones stay."""
    path = Path(file)
    links = list(read_ids(path))
    with amending(as_home(home)) as (draft, snapshot):
        rows = _known(snapshot, [link.concept for link in links], path)
        added = defaultdict(set)
        for link, row in zip(links, rows.tolist(), strict=True):
            if row >= 0:
                added[row].add(link.cui)
        table = snapshot.concepts
        other_ids = [sorted(new.union(table.other_ids.list_at(row))) for row, new in added.items()]
        draft.set_property("other_ids", [table.id.at(row) for row in added], other_ids)
        draft.add_sources([describe("ids", path)])
    loaded = {"CUIs": sum(map(len, added.values())), "concepts": len(added)}
    return LoadReport(path.name, loaded, {_UNKNOWN: int((rows < 0).sum())})


def load_counts(file: str | os.PathLike[str], *, home: HomeLike = None, discard_edits: Consent = False) -> LoadReport:
    """Store each concept's count, in place of earlier ones, and the corpus IC that follows."""
    path = Path(file)
    counts, propagated = read_counts(path)
    with amending(as_home(home)) as amendment:
        draft, snapshot = amendment
        rows = _known(snapshot, [count.concept for count in counts], path)
        known, values, totals = rows >= 0, np.array([count.times for count in counts]), np.zeros(len(snapshot))
        (np.maximum if propagated else np.add).at(totals, rows[known], values[known])
        source = describe(PROBABILITIES if propagated else COUNTS, path)
        draft.add_sources([source], replacing=(COUNTS, PROBABILITIES))
        store_counts(amendment, totals, discard_edits, propagated=propagated)
    covered = int((totals > 0).sum())
    loaded = {f"of {len(snapshot):,} concepts covered ({covered / len(snapshot):.0%})": covered}
    return LoadReport(path.name, loaded, {_UNKNOWN: int((~known).sum())})


def load_lexicon(*paths: str | os.PathLike[str], home: HomeLike = None) -> LoadReport:
    """Use the SPECIALIST Lexicon in matching terms, in place of any earlier lexicon."""
    variants, abbreviations, sources = read_lexicon([Path(path) for path in paths])
    with amending(as_home(home)) as (draft, _):
        draft.add_asset("lexicon", lexicon_asset(variants, abbreviations))
        draft.add_sources(sources, replacing=("lexicon",))
    return LoadReport("the lexicon", {"inflections and spellings": len(variants), "abbreviations": len(abbreviations)})


def load_cooccurrence(
    *files: str | os.PathLike[str], low: int = CUT_OFFS[0], high: int | None = CUT_OFFS[1], home: HomeLike = None
) -> LoadReport:
    """Give the vector measure a matrix of the word pairs that occur more than `low` and less than `high` times."""
    paths = [Path(file) for file in files]
    sources = [describe("cooccurrence", path) for path in paths]
    with amending(as_home(home)) as (draft, snapshot):
        counts = count_pairs(paths, snapshot)
        pairs = within_cut_offs(counts, low, high)
        draft.add_asset("cooccurrence", pairs)
        draft.add_sources(sources, replacing=("cooccurrence",))
    kept = len(pairs["count"])
    return LoadReport("co-occurrences", {"word pairs": kept}, {"pairs outside the cut-offs": len(counts) - kept})


def store_counts(amendment: Amendment, values: Floats, discard_edits: Consent, *, propagated: bool = False) -> None:
    draft, snapshot = amendment
    amendment.ask_before_overwriting(("count", "probability", "ic_corpus"), discard_edits)
    ids = snapshot.concepts.id.all()
    draft.set_property("probability" if propagated else "count", ids, values.tolist())
    derive_corpus_ic(draft)


def _known(snapshot: Snapshot, names: list[str], path: Path) -> Ints:
    rows = resolve_all(snapshot, names)
    if not (rows >= 0).any():
        raise InputError(f"{path} names no concept of {snapshot.marker.name}. Check its column of ids.")
    return rows
