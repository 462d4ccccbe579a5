"""Documents in, results out: tokens, mentions, scores and decisions, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import pairwise

import numpy as np

from wsd.arrays.ragged import group_offsets, owners_of
from wsd.documents import Document
from wsd.engines import Engine
from wsd.filters import SenseFilter
from wsd.mentions import Batch, Mentions, analyse
from wsd.methods import NO_CANDIDATE, REASONS, Judgement, Method, Verdict
from wsd.options import Options
from wsd.results import Candidate, Mention, Result
from wsd.snapshot import Snapshot

BATCH_CHARACTERS = 1_000_000
# Evidence has a row for every candidate and word.
EXPLAINED_CHARACTERS = 20_000
BATCH_DOCUMENTS = 5_000
# Imported when chosen, since some need SciPy, which is slow to import.
_METHODS = {
    "walk": "walk:Walk",
    "senserelate": "senserelate:SenseRelate",
    "mrd": "definition_vectors:Mrd",
    "2-mrd": "definition_vectors:SecondOrderMrd",
}


def method_for(engine: Engine, options: Options) -> Method:
    module, name = _METHODS[options.method].split(":")
    method: Method = getattr(import_module(f"wsd.methods.{module}"), name)(engine, options)
    return method


def disambiguate(engine: Engine, documents: Iterable[Document], options: Options) -> Iterator[Result]:
    for batch, judgement in judged(engine, documents, options):
        yield from results(engine.snapshot, batch.documents, judgement.mentions, judgement.verdict, options)


def judged(
    engine: Engine, documents: Iterable[Document], options: Options, *, explain: bool = False
) -> Iterator[tuple[Batch, Judgement]]:
    snapshot = engine.snapshot
    method, admitted = method_for(engine, options), SenseFilter(snapshot, options)
    size = EXPLAINED_CHARACTERS if explain else BATCH_CHARACTERS
    batches = (analyse(snapshot, some, options.stoplist) for some in batched(documents, size))
    pairs: Iterable[tuple[Batch, Judgement]] = ((batch, method.judge(batch, explain=explain)) for batch in batches)
    if options.adapt:
        from wsd.methods.adaptation import adapted

        pairs = adapted(pairs)
    for batch, judgement in pairs:
        yield batch, admitted.apply(batch, judgement, abstain=options.abstain) if admitted else judgement


def batched(documents: Iterable[Document], most_characters: int = BATCH_CHARACTERS) -> Iterator[list[Document]]:
    batch: list[Document] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= most_characters or len(batch) == BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def results(
    snapshot: Snapshot, documents: Sequence[Document], mentions: Mentions, verdict: Verdict, options: Options
) -> Iterator[Result]:
    spans, (offsets, concept), table = mentions.spans, mentions.senses, snapshot.concepts
    # A tie goes to the greater prior, then to the lowest id.
    order = np.lexsort((concept, -table.log_prior[concept], -verdict.score, owners_of(offsets)))
    concept = concept[order]
    candidates = list(map(Candidate, table.id.take(concept), table.name.take(concept), verdict.score[order].tolist()))
    reason = np.where(np.diff(offsets) > 0, verdict.reason * options.abstain, NO_CANDIDATE)
    resolved = []
    columns = (spans.document, spans.start, spans.end, offsets[:-1], offsets[1:], verdict.confidence.round(4), reason)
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
