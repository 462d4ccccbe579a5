"""The cosine of two concepts' walk profiles: how far the words and concepts around them are the same."""

import numpy as np

from wsd.arrays import Flags, Floats, Ints, compiled
from wsd.knowledge import Knowledge
from wsd.knowledge.profiles import ProfileCache, Runs, profile_at


class ProfileCosine:
    def __init__(self, knowledge: Knowledge) -> None:
        self.profiles, self.features = ProfileCache(knowledge), len(knowledge.background)

    def __call__(self, firsts: Ints, seconds: Ints) -> Floats:
        concepts, places = np.unique(np.append(firsts, seconds), return_inverse=True)
        firsts, seconds = np.split(places, 2)
        # A first concept's profile is spread out once for all of its pairs.
        order, scores = np.argsort(firsts), np.empty(len(firsts))
        spread = np.zeros(self.features, np.uint8)
        scores[order] = _cosines(self.profiles.runs(concepts), firsts[order], seconds[order], spread)
        return scores


@compiled
def _cosines(runs: Runs, firsts: Ints, seconds: Ints, spread: Flags) -> Floats:
    squares, scores, spread_for = np.zeros(len(runs.start)), np.empty(len(firsts)), 0
    for concept in range(len(squares)):
        for packed in profile_at(runs, concept):
            squares[concept] += (packed & 255) ** 2
    for pair in range(len(firsts)):
        if pair == 0 or firsts[pair] != spread_for:
            for packed in profile_at(runs, spread_for):
                spread[packed >> 8] = 0
            spread_for = firsts[pair]
            for packed in profile_at(runs, spread_for):
                spread[packed >> 8] = packed & 255
        product = 0
        for packed in profile_at(runs, seconds[pair]):
            product += spread[packed >> 8] * (packed & 255)
        scores[pair] = product / np.sqrt(squares[spread_for] * squares[seconds[pair]])
    return scores
