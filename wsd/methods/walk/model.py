"""The fitted weights: a few small models. A linear one has a column for every mode and shape."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Floats, Ints
from wsd.methods.walk.network import Network
from wsd.methods.walk.readings import ALL_WORDS, GIVEN, MODES, SHAPES
from wsd.methods.walk.subjects import SUBJECTS
from wsd.text.origins import Origin, described

FITTED = Path(__file__).with_name("fitted")
WEIGHTS = FITTED / "weights.json"
OF_ALL_WORDS, OF_TARGETS = "confidence, all words", "confidence, targets"
OF_GUESSES = "guesses"
# In log-odds. On the tuning texts, this drops two guesses in three and costs next to nothing.
_LEAST_PROMISE = -3.0
CELLS = len(MODES) * len(SHAPES)

_ORIGINS = {described(origin)[0]: origin.value for origin in Origin}
_FROM_DOCUMENT = (
    Origin.LONG_FORM
    | Origin.END_OF_LONG_FORM
    | Origin.LIKE_LONG_FORM
    | Origin.SHARES_LONG_FORM_WORD
    | Origin.ENCLOSING_TERM
    | Origin.FITS_TERM_NEARBY
    | Origin.TERM_BEFORE_BRACKET
)
#: The features that a word and a concept have whatever the context.
OF_THE_WORD = {
    *described(~_FROM_DOCUMENT),
    *("prior", "breadth", "rarity", "emphasis", "rivals", "may be a verb", "several words"),
    *("usual sense of the word", "the word itself", "like the word's own term"),
    *("share of its terms", "begins like its name", "letters", "three words or more", *SUBJECTS),
}


class Features(NamedTuple):
    """A row for each thing to be scored."""

    #: Which column of weights applies: the mode times the number of shapes, plus the shape.
    cell: Ints
    origins: NDArray[np.uint32]
    values: dict[str, NDArray[Any]]

    @property
    def mode(self) -> Ints:
        return self.cell // len(SHAPES)

    def take(self, rows: Ints) -> "Features":
        return Features(self.cell[rows], self.origins[rows], {name: it[rows] for name, it in self.values.items()})

    def columns(self) -> Iterator[tuple[str, NDArray[Any]]]:
        for name, bit in _ORIGINS.items():
            yield name, self.origins & bit > 0
        yield from self.values.items()


class Linear:
    def __init__(self, weights: dict[str, list[float]]) -> None:
        self.weights = {name: np.array(cells, np.float32) for name, cells in weights.items()}
        # The summed weight of each byte of the origins, which is quicker than a column for each bit.
        by_bit = np.zeros((32, CELLS), np.float32)
        by_bit[: len(Origin)] = [self.weights[name] for name in _ORIGINS]
        bits = np.arange(256)[:, None] >> np.arange(8) & 1
        self._by_byte = [(bits @ by_bit[start : start + 8]).ravel() for start in range(0, len(Origin), 8)]

    def __call__(self, features: Features) -> Floats:
        total = np.zeros(len(features.cell), np.float32)
        for byte, table in enumerate(self._by_byte):
            total += table[(features.origins >> 8 * byte & 255) * CELLS + features.cell]
        for name, values in features.values.items():
            total += self.weights[name].take(features.cell) * values
        return total.astype(np.float64)


def network_inputs(features: Features) -> Iterator[tuple[str, Ints, dict[str, NDArray[Any]]]]:
    """Each network's name, the rows that it judges, and its columns for all rows."""
    mode, shape = divmod(features.cell, len(SHAPES))
    columns = dict(features.columns()) | {f"shape {it}": shape == it for it in SHAPES}
    # Few words were asked about in fitting, and the network would learn them by heart from their own features.
    of_context = {name: it for name, it in columns.items() if name not in OF_THE_WORD} | {"given": mode == GIVEN}
    for network, judged, inputs in (
        (OF_ALL_WORDS, mode == ALL_WORDS, columns),
        (OF_TARGETS, mode != ALL_WORDS, of_context),
    ):
        if len(rows := np.flatnonzero(judged)):
            yield network, rows, inputs


class Model(NamedTuple):
    #: Picks the few candidates that are worth reading profiles for.
    shortlist: Linear
    #: Scores those. It is linear so that a score can be explained as a sum.
    choice: Linear
    networks: dict[str, Network]

    def promising(self, guesses: dict[str, NDArray[Any]]) -> Bools:
        """Which of the spans that are no terms are worth finding candidates for, by their words alone."""
        return self.networks[OF_GUESSES](guesses, np.arange(len(guesses["letters"]))) > _LEAST_PROMISE

    def confidence(self, winners: Features) -> Floats:
        """The chance that each is right."""
        log_odds = np.zeros(len(winners.cell))
        for network, rows, inputs in network_inputs(winners):
            log_odds[rows] = self.networks[network](inputs, rows)
        return 1 / (1 + np.exp(-log_odds))


@cache
def fitted_model(counted: bool) -> Model:
    stages = msgspec.json.decode(WEIGHTS.read_bytes())["with counts" if counted else "without counts"]
    return Model(
        Linear(stages["shortlist"]),
        Linear(stages["choice"]),
        {name: Network(stages[name]) for name in (OF_GUESSES, OF_ALL_WORDS, OF_TARGETS)},
    )
