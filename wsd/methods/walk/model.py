"""The fitted weights: three small models. A linear one has a column for every mode and shape."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints
from wsd.methods.walk.readings import ALL_WORDS, MODES, SHAPES
from wsd.text.origins import Origin, described

WEIGHTS = Path(__file__).with_name("weights.json")
OUTPUT = "(output)"
CELLS = len(MODES) * len(SHAPES)

_FROM_DOCUMENT = (
    Origin.LONG_FORM
    | Origin.END_OF_LONG_FORM
    | Origin.LIKE_LONG_FORM
    | Origin.SHARES_LONG_FORM_WORD
    | Origin.ENCLOSING_TERM
    | Origin.FITS_TERM_NEARBY
)
#: The features that a word and a concept have whatever the context.
OF_THE_WORD = {
    *described(~_FROM_DOCUMENT),
    *("prior", "breadth", "rarity", "emphasis", "rivals", "may be a verb", "several words"),
    *("usual sense of the word", "the word itself", "like the word's own term"),
}


class Features(NamedTuple):
    """A row for each thing to be scored."""

    #: Which column of weights applies: the mode times the number of shapes, plus the shape.
    cell: Ints
    origins: NDArray[np.uint32]
    values: dict[str, NDArray[Any]]

    def take(self, rows: Ints) -> "Features":
        return Features(self.cell[rows], self.origins[rows], {name: it[rows] for name, it in self.values.items()})

    def columns(self) -> Iterator[tuple[str, NDArray[Any]]]:
        for origin in Origin:
            yield described(origin)[0], self.origins & origin.value > 0
        yield from self.values.items()


class Linear:
    def __init__(self, weights: dict[str, list[float]]) -> None:
        self.weights = {name: np.array(cells, np.float32) for name, cells in weights.items()}
        # The summed weight of each byte of the origins, which is quicker than a column for each bit.
        by_bit = np.zeros((32, CELLS), np.float32)
        by_bit[: len(Origin)] = [self.weights[described(origin)[0]] for origin in Origin]
        bits = np.arange(256)[:, None] >> np.arange(8) & 1
        self._by_byte = [(bits @ by_bit[start : start + 8]).ravel() for start in range(0, len(Origin), 8)]

    def __call__(self, features: Features) -> Floats:
        total = np.zeros(len(features.cell))
        for byte, table in enumerate(self._by_byte):
            total += table[(features.origins >> 8 * byte & 255) * CELLS + features.cell]
        for name, values in features.values.items():
            total += self.weights[name][features.cell] * values
        return total


class Network:
    """One hidden layer, beside a direct path from the features to the result."""

    def __init__(self, weights: dict[str, list[float]]) -> None:
        self.weights = {name: np.array(row, np.float32) for name, row in weights.items()}

    def __call__(self, features: Features) -> Floats:
        names, inputs = network_inputs(features)
        sums = inputs @ np.stack([self.weights[name] for name in names])
        total: Floats = sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.weights[OUTPUT]
        return total


def network_inputs(features: Features) -> tuple[list[str], Floats]:
    mode, shape = np.divmod(features.cell, len(SHAPES))
    # Few words were asked about in fitting, and with these the network would learn them by heart.
    columns = {name: it * (mode == ALL_WORDS) if name in OF_THE_WORD else it for name, it in features.columns()}
    columns |= {f"mode {it}": mode == it for it in MODES} | {f"shape {it}": shape == it for it in SHAPES}
    return list(columns), np.array(list(columns.values()), np.float32).T


class Model(NamedTuple):
    #: Picks the few candidates that are worth reading profiles for.
    shortlist: Linear
    #: Scores those. It is linear so that a score can be explained as a sum.
    choice: Linear
    #: The log-odds that the best is right.
    confidence: Network


@cache
def fitted_model(counted: bool) -> Model:
    stages = msgspec.json.decode(WEIGHTS.read_bytes())["with counts" if counted else "without counts"]
    return Model(Linear(stages["shortlist"]), Linear(stages["choice"]), Network(stages["confidence"]))
