"""Documents in, results out: tokens, mentions, scores and decisions, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from wsd.arrays.ragged import group_offsets, owners_of
from wsd.documents import Document
from wsd.engines import Engine
from wsd.mentions import Batch, Mentions, analyse, find_mentions
from wsd.methods import NO_CANDIDATE, REASONS, Method, Verdict
from wsd.methods.senserelate import SenseRelate
from wsd.options import Options
from wsd.results import Candidate, Mention, Result
from wsd.snapshot import Snapshot

BATCH_CHARACTERS = 1_000_000
BATCH_DOCUMENTS = 5_000


def method_for(engine: Engine, options: Options) -> Method:
    return SenseRelate(engine, options)


def disambiguate(engine: Engine, documents: Iterable[Document], options: Options) -> Iterator[Result]:
    method = method_for(engine, options)
    for some in batched(documents):
        _, mentions, verdict = judged(engine, method, some, options)
        yield from results(engine.snapshot, some, mentions, verdict, options)


def judged(
    engine: Engine, method: Method, documents: Sequence[Document], options: Options
) -> tuple[Batch, Mentions, Verdict]:
    batch = analyse(engine.snapshot, documents)
    mentions = find_mentions(engine.snapshot, batch)
    return batch, mentions, method.judge(batch, mentions)


def batched(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= BATCH_CHARACTERS or len(batch) == BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def results(
    snapshot: Snapshot, documents: Sequence[Document], mentions: Mentions, verdict: Verdict, options: Options
) -> Iterator[Result]:
    spans, (offsets, concept), table = mentions.spans, mentions.senses, snapshot.concepts
    # A tie goes to the greater prior, then to the lowest id.
    order = np.lexsort((concept, -table.prior[concept], -verdict.score, owners_of(offsets)))
    concept = concept[order]
    candidates = list(map(Candidate, table.id.take(concept), table.name.take(concept), verdict.score[order].tolist()))
    has_candidates = np.diff(offsets) > 0
    confidence = np.append(verdict.probability[order], 0)[offsets[:-1]] * has_candidates
    reason = np.where(has_candidates, verdict.reason * options.abstain, NO_CANDIDATE)
    resolved = []
    columns = (spans.document, spans.start, spans.end, offsets[:-1], offsets[1:], confidence.round(4), reason)
    for document, start, end, first, stop, sure, why in zip(*(column.tolist() for column in columns), strict=True):
        ranked = candidates[first:stop]
        if document in mentions.missing:
            ranked += [Candidate(name, None, None) for name in mentions.missing[document]]
        chosen, name = (None, None) if why else (ranked[0].concept, ranked[0].name)
        resolved.append(
            Mention(start, end, documents[document].text[start:end], chosen, name, sure, ranked, REASONS[why])
        )
    bounds = pairwise(group_offsets(spans.document, len(documents)).tolist())
    for each, (first, stop) in zip(documents, bounds, strict=True):
        yield Result(each, resolved[first:stop])
