"""The options of a comparison, a disambiguation and a training, with their defaults. Quick to import."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from cypher.errors import InputError

MEASURE_NAMES = ("path", "lch", "wup", "nam", "res", "lin", "jcn", "garla", "lesk", "vector", "profile")
AGGREGATOR_NAMES = ("mean", "sum", "max", "owa")
IC_NAMES = ("sanchez", "seco", "corpus")
METHOD_NAMES = (
    *("walk", "senserelate", "supervised"),
    *("mrd", "2-mrd", "pagerank", "aec", "semantic-types", "closest-sense", "most-frequent"),
)
LEARNER_NAMES = ("ridge", "svm", "nb", "vsm")
FEATURE_NAMES = ("linguistic", "concepts", "headings", "knowledge")
SENSERELATE_OPTIONS = ("measure", "ic", "relations", "window", "weight", "aggregator")
ENGINE_NAMES = ("snapshot", "cypher")

#: How many clues an explanation lists for a candidate.
CLUES = 8
#: The paper keeps word pairs that occur more often than the first, and less often than the second.
CUT_OFFS = (50, 1000)
QUERY_SECONDS = 60.0


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {option} {value!r}. Choose one of {', '.join(choices)}.")


@dataclass(frozen=True, kw_only=True)
class Comparison:
    measure: str = "lin"
    ic: str = "sanchez"
    #: The neighbours whose definitions extend a concept's own, for lesk and vector.
    relations: Collection[str] = ("PAR", "CHD", "SIB", "RB", "RN", "RO")
    #: Regular expressions for further stop words.
    stoplist: Collection[str] = ()

    def __post_init__(self) -> None:
        check_choice("measure", self.measure, MEASURE_NAMES)
        check_choice("information content", self.ic, IC_NAMES)
        if isinstance(self.relations, str) or isinstance(self.stoplist, str):
            raise InputError("Relations and stop words are lists. Put a single one in brackets.")


@dataclass(frozen=True, kw_only=True)
class Options(Comparison):
    method: str = "walk"
    #: SenseRelate's content terms on each side of a mention.
    window: int = 70
    #: Whether SenseRelate counts a term for less the further away it is.
    weight: bool = True
    #: How SenseRelate joins its terms' scores.
    aggregator: str = "mean"
    #: False forces a choice wherever there is a candidate.
    abstain: bool = True
    #: Learn from the texts themselves, which are then all held in memory.
    adapt: bool = False
    #: Report only senses under these tree numbers or concepts.
    branches: Collection[str] = ()
    #: Report only senses of these semantic types or groups.
    types: Collection[str] = ()
    #: Words, and the only senses that each may have.
    senses: Mapping[str, Collection[str]] = field(default_factory=dict)
    #: Terms that a run over all words leaves out.
    ignore: Collection[str] = ()
    #: A file that `wsd train` wrote. It decides the words that it knows, and `method` the rest.
    model: str | os.PathLike[str] | None = None
    #: The ids of citations under test, which `aec` must not learn from.
    held_out: Collection[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, METHOD_NAMES)
        check_choice("aggregator", self.aggregator, AGGREGATOR_NAMES)
        if self.method == "supervised" and self.model is None:
            raise InputError("--method supervised needs --model FILE. Make one with `wsd train`.")
        if self.window < 1:
            raise InputError(f"A window of {self.window} holds no terms. Give 1 or more.")
        if any(isinstance(names, str) for names in (self.branches, self.types, self.ignore, *self.senses.values())):
            raise InputError("Branches, types, senses and terms to ignore are lists. Put a single one in brackets.")


@dataclass(frozen=True, kw_only=True)
class Learning:
    learner: str = "ridge"
    features: Collection[str] = ("linguistic", "concepts", "knowledge")
    #: A Hugging Face model in ONNX form, by name or folder, whose vectors are added.
    encoder: str | None = None

    def __post_init__(self) -> None:
        check_choice("learner", self.learner, LEARNER_NAMES)
        if isinstance(self.features, str) or not self.features:
            raise InputError(f"Features are a list of one or more of {', '.join(FEATURE_NAMES)}.")
        for group in self.features:
            check_choice("feature group", group, FEATURE_NAMES)
        if self.encoder and self.learner != "ridge":
            raise InputError(f"--learner {self.learner} takes binary features only. Leave out it or --encoder.")


class ComparisonValues(TypedDict, total=False):
    """`Comparison`, but for its measure, as keyword arguments."""

    ic: str
    relations: Collection[str]
    stoplist: Collection[str]


class LearningValues(TypedDict, total=False):
    """`Learning` as keyword arguments."""

    learner: str
    features: Collection[str]
    encoder: str | None


class OptionValues(ComparisonValues, total=False):
    """`Options` as keyword arguments."""

    measure: str
    aggregator: str
    method: str
    window: int
    weight: bool
    abstain: bool
    adapt: bool
    branches: Collection[str]
    types: Collection[str]
    senses: Mapping[str, Collection[str]]
    ignore: Collection[str]
    model: str | os.PathLike[str] | None
    held_out: Collection[str]


def chosen_options(values: OptionValues) -> Options:
    """An option of SenseRelate's chooses that method, so that none is ever silently without effect."""
    if own := [name for name in SENSERELATE_OPTIONS if name in values]:
        values = {"method": "senserelate", **values}
        if values["method"] != "senserelate":
            raise InputError(f"--{own[0]} is an option of --method senserelate. Leave out one of them.")
    return Options(**values)
