"""A verdict from bare scores, for methods that have no model of their own certainty."""

import numpy as np

from wsd.arrays import Floats
from wsd.arrays.ragged import best_of, owners_of
from wsd.mentions import Mentions
from wsd.methods import NO_EVIDENCE, TIE, UNKNOWN_RIVAL, Verdict

# Sums that differ only by rounding are a tie.
SCORE_DECIMALS = 12


def verdict_from_scores(mentions: Mentions, scores: Floats) -> Verdict:
    """The confidence is the best candidate's share of the scores, which is not calibrated."""
    scores = scores.round(SCORE_DECIMALS)
    owner, count = owners_of(mentions.senses.offsets), len(mentions.spans.first)
    rivals = np.diff(mentions.senses.offsets)
    lacking = np.zeros(count)
    lacking[list(mentions.missing)] = [len(names) for names in mentions.missing.values()]
    total, best = np.bincount(owner, scores, count), np.zeros(count)
    np.maximum.at(best, owner, scores)
    share = np.divide(scores, total[owner], out=1 / rivals[owner], where=total[owner] > 0)
    reason = np.select(
        [lacking > 0, rivals < 2, best == 0, np.bincount(owner, scores == best[owner], count) > 1],
        [UNKNOWN_RIVAL, 0, NO_EVIDENCE, TIE],
    )
    confidence = np.append(share, 0)[best_of(mentions.senses.offsets, share)] * rivals / (rivals + lacking).clip(1)
    return Verdict(scores, share, confidence, reason)
