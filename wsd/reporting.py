"""From a method's arrays to the results that users get."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat

import numpy as np

from wsd.arrays import Floats, Ints
from wsd.arrays.ragged import best_first, owners_of
from wsd.documents import Document
from wsd.mentions import Mentions
from wsd.methods import NO_CANDIDATE, REASONS, Verdict
from wsd.options import Options
from wsd.results import Candidate, Mention, Result
from wsd.snapshot import Snapshot


def results(
    snapshot: Snapshot, documents: Sequence[Document], mentions: Mentions, verdict: Verdict, options: Options
) -> Iterator[Result]:
    spans, (offsets, concept), table = mentions.spans, mentions.senses, snapshot.concepts
    order = _best_first(offsets, concept, verdict.score, table.log_prior[concept])
    ids, names = snapshot.labels(concept[order])
    reason = np.where(np.diff(offsets) > 0, verdict.reason * options.abstain, NO_CANDIDATE)
    chosen, nothing = np.where(reason == 0, offsets[:-1], -1), np.array([None])
    starts, ends, texts = spans.start.tolist(), spans.end.tolist(), [document.text for document in documents]
    # All are made only as they are asked for, so that they are still in the processor's cache when they are written.
    candidates = map(Candidate, ids.tolist(), names.tolist(), verdict.score[order].tolist())
    resolved: Iterator[Mention] = map(
        Mention,
        starts,
        ends,
        (texts[at][start:end] for at, start, end in zip(spans.document.tolist(), starts, ends, strict=True)),
        np.append(ids, nothing)[chosen].tolist(),
        np.append(names, nothing)[chosen].tolist(),
        verdict.confidence.round(4).tolist(),
        map(list, map(islice, repeat(candidates), np.diff(offsets).tolist())),
        np.array(REASONS, object)[reason].tolist(),
    )
    if missing := mentions.missing:
        resolved = (
            _with_missing(it, missing[at], verdict.reason[at] * options.abstain) if at in missing else it
            for at, it in enumerate(resolved)
        )
    for document, count in zip(documents, np.bincount(spans.document, minlength=len(documents)).tolist(), strict=True):
        yield Result(document, list(islice(resolved, count)))


def _with_missing(mention: Mention, missing: dict[str, float | None], reason: int) -> Mention:
    """A model's own labels have scores, and may win. Each is its own name."""
    mention.candidates += [Candidate(label, None if it is None else label, it) for label, it in missing.items()]
    if None not in missing.values():
        mention.candidates.sort(key=lambda it: -(it.score or 0))
        best, mention.reason = mention.candidates[0], REASONS[reason]
        mention.concept, mention.name = (None, None) if reason else (best.concept, best.name)
    return mention


def _best_first(offsets: Ints, concept: Ints, score: Floats, prior: Floats) -> Ints:
    """A tie goes to the greater prior, then to the lowest id."""
    order, owners = best_first(offsets, score), owners_of(offsets)
    is_tie = (np.diff(score[order]) == 0) & (np.diff(owners) == 0)
    some = np.flatnonzero(np.isin(owners, owners[1:][is_tie], kind="table"))
    order[some] = some[np.lexsort((concept[some], -prior[some], -score[some], owners[some]))]
    return order
