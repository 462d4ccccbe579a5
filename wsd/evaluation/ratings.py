"""Agreement with people's ratings of pairs, such as the Mayo and UMNSRS sets."""

from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy import stats

from cypher.errors import InputError
from loader.rows import below_title, heading, read_rows
from wsd.arrays import Ints
from wsd.engines import Engine
from wsd.options import Comparison
from wsd.snapshot.lookup import resolve_all

_RATING = ("mean", "rating", "score", "physicians", "coders", "similarity", "relatedness", "gold")
_NAMES = ("cui", "mesh", "concept", "id", "term")


class Rated(NamedTuple):
    rating: float
    #: The names that the file has for each concept, the best first.
    first: list[str]
    second: list[str]


class Agreement(msgspec.Struct):
    spearman: float
    #: By Fisher's transformation.
    confidence_interval: tuple[float, float]
    covered: int
    pairs: int


def read_ratings(path: Path) -> list[Rated]:
    """A table with a header; or lines of a rating and two concepts. Terms are used only where there are no ids."""
    rows = list(below_title(read_rows(path)))
    header = list(map(heading, rows[0][1])) if rows else []
    kinds = [kind for kind in _NAMES if {f"{kind}1", f"{kind}2"} <= set(header)]
    kinds = [kind for kind in kinds if kind != "term"] or kinds
    rating = _rating_column(header, path) if kinds else 0
    columns = [[header.index(f"{kind}{side}") for kind in kinds] or [side] for side in (1, 2)]
    rated = []
    for line, cells in rows[1:] if kinds else rows:
        try:
            rated.append(Rated(float(cells[rating]), *([cells[at] for at in side] for side in columns)))
        except (ValueError, IndexError):
            raise InputError(f"{path}, line {line}: expected a rating and two concepts.") from None
    return rated


def _rating_column(header: list[str], path: Path) -> int:
    others = [name for name in header if not name.startswith(_NAMES)]
    if not (named := [name for name in _RATING if name in header]) and len(others) != 1:
        raise InputError(f"{path} does not say which column holds the ratings. Name it rating.")
    return header.index((named or others)[0])


def agreement(engine: Engine, rated: list[Rated], comparison: Comparison) -> Agreement:
    def rows(names: list[list[str]]) -> Ints:
        found = resolve_all(engine.snapshot, [name for some in names for name in some]).reshape(len(names), -1)
        return found[np.arange(len(names)), (found >= 0).argmax(axis=1)]

    if len(rated) < 4:
        raise InputError("A correlation needs at least four rated pairs.")
    firsts, seconds = rows([it.first for it in rated]), rows([it.second for it in rated])
    known = (firsts >= 0) & (seconds >= 0)
    scores = engine.similarities(firsts[known], seconds[known], comparison)
    ratings = np.array([it.rating for it in rated])[known][~np.isnan(scores)]
    if len(ratings) < 4:
        raise InputError(f"The vocabulary covers {len(ratings)} of the pairs. Attach CUIs with `wsd load ids FILE`.")
    rho = float(stats.spearmanr(ratings, scores[~np.isnan(scores)]).statistic)
    low, high = np.tanh(
        np.arctanh(np.clip(rho, -1 + 1e-12, 1 - 1e-12)) + np.array([-1.96, 1.96]) / np.sqrt(len(ratings) - 3)
    )
    return Agreement(rho, (float(low), float(high)), len(ratings), len(rated))
