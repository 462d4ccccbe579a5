"""From a method's arrays to the results that users get."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from wsd.arrays.ragged import group_offsets, owners_of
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
