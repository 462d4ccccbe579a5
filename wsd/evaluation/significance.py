"""How sure an accuracy is, and whether two differ. The word is the unit, as in the literature."""

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np
from scipy import stats

from cypher.errors import InputError


class Difference(msgspec.Struct):
    first: float
    second: float
    #: Of the second less the first.
    confidence_interval: tuple[float, float]
    t: float
    p: float
    words: int


def interval(values: Sequence[float] | np.ndarray) -> tuple[float, float]:
    """The 95% interval of the mean, by Student's t."""
    if len(values) < 2:
        return np.nan, np.nan
    margin = stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / np.sqrt(len(values))
    return float(np.mean(values) - margin), float(np.mean(values) + margin)


def paired_t_test(first: Mapping[str, float], second: Mapping[str, float]) -> Difference:
    if first.keys() != second.keys() or len(first) < 2:
        raise InputError("A paired test needs two runs over the same words, and at least two of them.")
    one, other = (np.array([run[word] for word in first]) for run in (first, second))
    test = stats.ttest_rel(other, one) if (one != other).any() else None
    t, p = (float(test.statistic), float(test.pvalue)) if test else (0.0, 1.0)
    return Difference(float(one.mean()), float(other.mean()), interval(other - one), t, p, len(one))
