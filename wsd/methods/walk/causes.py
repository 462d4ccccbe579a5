"""Whether a text blames a drug for an illness, which makes its "hepatitis" the drug-induced kind."""

import numpy as np

from wsd.arrays import Floats, Ints
from wsd.arrays.ragged import members
from wsd.knowledge import ILLNESS, SUBSTANCE
from wsd.mentions import Batch
from wsd.methods.walk.passages import Passages
from wsd.methods.walk.topic_fit import cosines
from wsd.snapshot import Snapshot
from wsd.text.tokens import SENTENCE
from wsd.text.words import describe_words

_AFTER_A_CULPRIT = describe_words("induced associated related toxicity".split()).spelling
_BEFORE_A_CULPRIT = describe_words("induced caused associated due".split()).spelling
# The most tokens from a culprit to its effect, and the cosine above which that effect is the harm in question.
_REACH, _ALIKE = 3, 0.3


def blame(snapshot: Snapshot, batch: Batch, passages: Passages, passage: Ints, harm: Ints) -> Floats:
    """For each harm, the damped number of times that its passage says "X-induced" or "due to X" of a substance.

    It counts twice where the effect named is like the harm, and not at all where that is another illness.
    """
    (first, stop, _, senses), words = batch.matches, np.append(batch.tokens.spelling, np.uint64(0))
    concept = senses.concept[senses.offsets[:-1]]
    kind = snapshot.kinds.kind[concept]
    drug = np.flatnonzero(kind == SUBSTANCE)
    leads, follows = np.isin(words[stop[drug]], _AFTER_A_CULPRIT), np.isin(words[first[drug] - 2], _BEFORE_A_CULPRIT)
    # The words looked at must be of the same sentence, or a document's result would depend on its neighbours.
    sentence = np.append(np.cumsum(batch.tokens.gap & SENTENCE > 0), 0)
    leads &= sentence[stop[drug]] == sentence[first[drug]]
    follows &= sentence[np.maximum(first[drug] - 2, -1)] == sentence[first[drug]]
    drug, leads = drug[leads | follows], leads[leads | follows]
    row, event = members(np.searchsorted(first[drug], passages.token_offsets), passage)
    drug, leads = drug[event], leads[event]
    effect = np.where(leads, drug + 1, drug - 1).clip(0, max(len(first) - 1, 0))
    distance = np.where(leads, first[effect] - stop[drug], first[drug] - stop[effect])
    is_named = (kind[effect] == ILLNESS) & (distance <= _REACH) & (passages.at(first[effect]) == passage[row])
    vectors = snapshot.knowledge.vectors.concept
    is_alike = cosines(vectors, concept[effect], vectors, harm[row]) > _ALIKE
    return np.log1p(np.bincount(row, np.where(is_named, 2 * is_alike, 1), len(harm)))
