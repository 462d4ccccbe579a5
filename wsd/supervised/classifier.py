"""What every learner makes: weights, by which the parts of an example's score are added up."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsd.arrays import Floats, Hashes


class Classifier(NamedTuple):
    """Weights have a row for each key, and a column for each sense. A learner leaves what it has no use for at 0."""

    keys: Hashes
    weights: Floats
    #: How well each key tells the senses apart, and the weights of features scaled by that.
    telling: Floats
    telling_weights: Floats
    #: For the default method's leanings, its fit and then the encoder's vectors.
    dense_weights: Floats
    bias: Floats

    def at(self, keys: Hashes, by_key: Floats) -> Floats:
        """The rows of one of its arrays for other keys; 0 for those that training did not see."""
        place = np.searchsorted(self.keys, keys)
        place[np.append(self.keys, np.uint64(0))[place] != keys] = len(self.keys)
        return np.concatenate([by_key, np.zeros((1, *by_key.shape[1:]), by_key.dtype)])[place]


class Scores(NamedTuple):
    """Log-odds in parts, which explanations show."""

    #: Pairs of examples' features and those features' weights.
    of_features: list[tuple[sparse.csr_array, Floats]]
    #: Parts that no words gave, by name. Each has a row an example.
    others: dict[str, Floats]

    def total(self) -> Floats:
        return np.sum([*(features @ weights for features, weights in self.of_features), *self.others.values()], axis=0)
