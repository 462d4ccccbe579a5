"""The similarity measures, over arrays of pair facts. Equations are McInnes and Pedersen's (2013)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wsd.arrays import Floats, Ints

# Keeps jcn finite, and below identity for every other pair.
JCN_FLOOR_BITS = 0.1


class PairFacts(NamedTuple):
    """What an engine knows of some pairs. Specificity is depth or IC, as the measure asks."""

    #: Nodes on the shortest path up to a common ancestor and down again; NaN if there is none.
    length: Floats
    #: The common ancestor of greatest specificity; -1 if there is none.
    lcs: Ints
    shared: Floats
    first: Floats
    second: Floats
    #: D, the greatest depth of the hierarchy.
    depth: int


def path(pair: PairFacts) -> Floats:
    """Rada et al. (1989), as a reciprocal."""
    return 1 / pair.length


def lch(pair: PairFacts) -> Floats:
    """Leacock and Chodorow (1998), Eq. 2."""
    return np.log(2 * pair.depth / pair.length)


def nam(pair: PairFacts) -> Floats:
    """Nguyen and Al-Mubaid (2006): the reciprocal of the distance in Eq. 3."""
    scores: Floats = 1 / np.log2(2 + (pair.length - 1) * np.maximum(pair.depth - pair.shared, 0))
    return scores


def shared_part(pair: PairFacts) -> Floats:
    """The share that two concepts have in common: wup over depths (Eq. 1), lin over IC (Eq. 5)."""
    with np.errstate(invalid="ignore", divide="ignore"):
        scores = 2 * pair.shared / (pair.first + pair.second)
    # The root has no information, and is still the same as itself.
    scores[(pair.length == 1) & (pair.first == 0)] = 1
    return scores


def res(pair: PairFacts) -> Floats:
    """Resnik (1995), Eq. 4."""
    return np.where(np.isnan(pair.first + pair.second), np.nan, pair.shared)


def jcn(pair: PairFacts) -> Floats:
    """Jiang and Conrath (1997), Eq. 6."""
    return 1 / _distance(pair).clip(min=JCN_FLOOR_BITS)


def garla(pair: PairFacts) -> Floats:
    """Garla and Brandt's bounded form of jcn."""
    return 1 / (1 + np.maximum(_distance(pair), 0))


def _distance(pair: PairFacts) -> Floats:
    return pair.first + pair.second - 2 * pair.shared


class Measure(NamedTuple):
    score: Callable[[PairFacts], Floats]
    uses_ic: bool

    def specificity(self, ic: str) -> str:
        """The node property that this measure reads."""
        return f"ic_{ic}" if self.uses_ic else "max_depth"


MEASURES = {
    "path": Measure(path, uses_ic=False),
    "lch": Measure(lch, uses_ic=False),
    "wup": Measure(shared_part, uses_ic=False),
    "nam": Measure(nam, uses_ic=False),
    "res": Measure(res, uses_ic=True),
    "lin": Measure(shared_part, uses_ic=True),
    "jcn": Measure(jcn, uses_ic=True),
    "garla": Measure(garla, uses_ic=True),
}
