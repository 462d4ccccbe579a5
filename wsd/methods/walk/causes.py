"""Whether a text blames a drug, which makes its "hepatitis" the drug-induced kind."""

import numpy as np

from wsd.arrays import Floats
from wsd.knowledge import SUBSTANCE, Kinds
from wsd.mentions import Batch
from wsd.methods.walk.passages import Passages
from wsd.text.words import describe_words

_AFTER_A_CULPRIT = describe_words("induced associated related toxicity".split()).spelling
_BEFORE_A_CULPRIT = describe_words("induced caused associated due".split()).spelling


def blame(kinds: Kinds, batch: Batch, passages: Passages) -> Floats:
    """For each passage, the damped number of times that it says "X-induced", "due to X" or the like of a substance."""
    matches, words = batch.matches, np.append(batch.tokens.spelling, np.uint64(0))
    drugs = kinds.kind[matches.senses.concept[matches.senses.offsets[:-1]]] == SUBSTANCE
    first, stop = matches.first[drugs], matches.stop[drugs]
    blamed = np.isin(words[stop], _AFTER_A_CULPRIT) | np.isin(words[first - 2], _BEFORE_A_CULPRIT)
    return np.log1p(np.diff(np.searchsorted(first[blamed], passages.token_offsets)))
