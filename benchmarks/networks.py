"""Fitting the default method's small networks."""

import numpy as np
from scipy.special import expit

from wsd.arrays import Bools, Floats
from wsd.methods.walk.network import CONSTANT, OUTPUT

Weights = dict[str, list[float]]

HIDDEN_UNITS, _MEMBERS, _STEPS = 16, 3, 6000


def fit_committee(decay: float, names: list[str], inputs: Floats, right: Bools, weight: Floats) -> Weights:
    """The mean of a few networks, written as one. Any one of them would owe too much to its seed."""
    members = [fit_network(decay, names, inputs, right, weight, seed) for seed in range(_MEMBERS)]
    output = np.concatenate([member.pop(OUTPUT) for member in members]) / _MEMBERS
    rows = {name: np.array([member[name] for member in members]) for name in members[0]}
    merged = {name: np.append(row[:, 0].mean(), row[:, 1:]) for name, row in rows.items()} | {OUTPUT: output}
    return {name: row.round(3).tolist() for name, row in merged.items()}


def fit_network(decay: float, names: list[str], inputs: Floats, right: Bools, weight: Floats, seed: int = 0) -> Weights:
    """By Adam, from a seeded start. The result is the mean of the later steps' weights."""
    scale, centre = scales(inputs), inputs.mean(axis=0)
    inputs = np.column_stack([(inputs - centre) / scale, np.ones(len(inputs), np.float32)])
    chance = np.random.default_rng(seed)
    # The last row holds the output weights, and the first column the direct path.
    weights = chance.normal(0, 0.2, (len(names) + 2, HIDDEN_UNITS + 1))
    momentum, spread, mean = np.zeros((3, *weights.shape))
    for step, rows in enumerate(chance.choice(len(right), (_STEPS, 1024), p=weight / weight.sum()), 1):
        sums = inputs[rows] @ weights[:-1]
        active, output = np.column_stack([np.ones(len(rows)), sums[:, 1:] > 0]), np.append(1, weights[-1, 1:])
        slope = (expit((sums * active) @ output) - right[rows]) / len(rows)
        gradient = np.vstack([inputs[rows].T @ (slope[:, None] * active * output), slope @ (sums * active)])
        gradient += decay * weights
        momentum, spread = 0.9 * momentum + 0.1 * gradient, 0.99 * spread + 0.01 * gradient**2
        weights -= 0.01 * momentum / (np.sqrt(spread) + 1e-8)
        mean += weights * (step > _STEPS * 3 / 4) / (_STEPS / 4)
    fitted = dict(zip(names, mean[:-2] / scale[:, None], strict=True))
    fitted |= {CONSTANT: mean[-2] - centre / scale @ mean[:-2], OUTPUT: mean[-1, 1:]}
    return {name: row.round(3).tolist() for name, row in fitted.items()}


def scales(matrix: Floats) -> Floats:
    """Flags stay as they are, so that a rare one is penalised more than a common one."""
    is_flag = np.isin(matrix[::50], (0, 1)).all(axis=0)
    return np.where(is_flag, 1, matrix.std(axis=0) * 2 + 1e-9).astype(np.float32)
