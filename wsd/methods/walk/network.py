"""A small neural network over named features."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints, compiled

#: The weights that belong to no feature.
CONSTANT, OUTPUT = "(constant)", "(output)"
_BLOCK = 128


class Network:
    """One hidden layer, beside a direct path from the features to the result."""

    def __init__(self, weights: dict[str, list[float]]) -> None:
        self.weights = {name: np.array(row, np.float32) for name, row in weights.items()}

    def __call__(self, inputs: dict[str, NDArray[Any]], rows: Ints) -> Floats:
        # Features are taken four at a time, so the weights are padded with zeros.
        weights = np.pad([self.weights[name] for name in inputs], ((0, 3), (0, 0)))
        matrix = np.array(list(inputs.values()), np.float32)
        return _forward(matrix, rows, weights, self.weights[CONSTANT], self.weights[OUTPUT])


@compiled
def _forward(inputs: Floats, rows: Ints, weights: Floats, constants: Floats, output: Floats) -> Floats:
    """BLAS would add in an order that depends on the shape of the batch, and so would the last digit of a result."""
    totals, sums = np.zeros(len(rows)), np.zeros(_BLOCK, np.float32)
    block = np.zeros((len(weights), _BLOCK), np.float32)
    for start in range(0, len(rows), _BLOCK):
        some, results = rows[start : start + _BLOCK], totals[start : start + _BLOCK]
        for feature in range(len(inputs)):
            for at, row in enumerate(some):
                block[feature, at] = inputs[feature, np.uint64(row)]
        for unit, constant in enumerate(constants):
            sums[:] = constant
            for i in range(0, len(inputs), 4):
                a, b, c, d = weights[i, unit], weights[i + 1, unit], weights[i + 2, unit], weights[i + 3, unit]
                for at in range(_BLOCK):
                    sums[at] += a * block[i, at] + b * block[i + 1, at] + c * block[i + 2, at] + d * block[i + 3, at]
            for at in range(len(results)):
                results[at] += output[unit - 1] * max(sums[at], 0) if unit else sums[at]
    return totals
