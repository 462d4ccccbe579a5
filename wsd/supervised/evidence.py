"""A classifier's scores as evidence: what each stretch of the context added to each sense."""

import numpy as np

from wsd.arrays import Floats, Ints, stacked
from wsd.mentions import Batch
from wsd.methods import Evidence, wordless_evidence
from wsd.spans import Spans
from wsd.supervised.classifier import Scores
from wsd.supervised.examples import Seen


def learnt_evidence(batch: Batch, at: Spans, seen: Seen, scores: Scores, senses: Ints) -> Evidence:
    """`senses` are the columns of `scores` that each mention lists as candidates."""
    found, tokens = seen.features, seen.batch.tokens
    column = np.searchsorted(seen.examples.keys, found.key)
    # A feature that is seen several times has its weight shared among its places.
    added: Floats = np.zeros((len(column), len(senses)))
    if len(column):
        for features, weights in scores.of_features:
            share = features[found.example, column] / seen.examples.counts[found.example, column]
            added += share[:, None] * weights[column][:, senses]
    in_text = found.first < found.stop
    starts = np.array([excerpt.start for excerpt in seen.batch.documents])
    shift = (batch.tokens.text_offsets[at.document] + at.start - starts - tokens.text_offsets[:-1])[
        found.example[in_text]
    ]
    first = np.searchsorted(batch.tokens.end, tokens.start[found.first[in_text]] + shift, side="right")
    stop = np.searchsorted(batch.tokens.start, tokens.end[found.stop[in_text] - 1] + shift)
    stretches, stretch = np.unique(np.column_stack([found.example[in_text], first, stop]), axis=0, return_inverse=True)
    sums, headings = np.zeros((len(stretches), len(senses))), np.zeros((len(starts), len(senses)))
    np.add.at(sums, stretch, added[in_text])
    np.add.at(headings, found.example[~in_text], added[~in_text])
    row, sense = np.nonzero(sums)
    mention, first, stop = stretches[row].T
    kinds, nothing, undefined = np.full(len(row), "learnt", object), np.full(len(row), -1), np.full(len(row), np.nan)
    words = Evidence(mention * len(senses) + sense, kinds, first, stop, nothing, undefined, undefined, sums[row, sense])
    others = {"headings": headings} | {name: part[:, senses] for name, part in scores.others.items()}
    return stacked([words, *(wordless_evidence(name, part.ravel()) for name, part in others.items())])
