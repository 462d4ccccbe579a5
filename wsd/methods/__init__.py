"""The ways to choose a sense."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints
from wsd.mentions import Batch, Mentions

#: Why a method abstains. A verdict holds positions in this list, and 0 where it decides.
REASONS = (None, "no candidate", "no evidence", "tie", "a given candidate is not in the vocabulary")
NO_CANDIDATE, NO_EVIDENCE, TIE, UNKNOWN_RIVAL = range(1, len(REASONS))

#: The kind of evidence that comes from the chosen measure.
SIMILAR_TERM = "similar term"


class Verdict(NamedTuple):
    """A `score` and a `probability` for each candidate, and a `reason` for each mention."""

    score: Floats
    probability: Floats
    reason: Ints


class Evidence(NamedTuple):
    """A row for each part of each candidate's score. A candidate's contributions add up to its score."""

    #: A position in the mentions' flat list of candidates.
    candidate: Ints
    #: What sort of evidence each row is, in words.
    kind: NDArray[np.object_]
    #: The context term's tokens.
    first: Ints
    stop: Ints
    #: The context term's sense, or -1.
    concept: Ints
    strength: Floats
    weight: Floats
    contribution: Floats


class Method(Protocol):
    def judge(self, batch: Batch, mentions: Mentions) -> Verdict: ...

    def evidence(self, batch: Batch, mentions: Mentions) -> Evidence: ...
