"""The options of a comparison and of a disambiguation, with their defaults. Quick to import."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict

from cypher.errors import InputError

MEASURE_NAMES = ("path", "lch", "wup", "nam", "res", "lin", "jcn", "garla")
IC_NAMES = ("sanchez", "seco", "corpus")
METHOD_NAMES = ("senserelate",)
ENGINE_NAMES = ("snapshot", "cypher")

#: How many clues an explanation lists for a candidate.
CLUES = 8
QUERY_SECONDS = 60.0


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {option} {value!r}. Choose one of {', '.join(choices)}.")


@dataclass(frozen=True, kw_only=True)
class Comparison:
    measure: str = "lin"
    ic: str = "sanchez"

    def __post_init__(self) -> None:
        check_choice("measure", self.measure, MEASURE_NAMES)
        check_choice("information content", self.ic, IC_NAMES)


@dataclass(frozen=True, kw_only=True)
class Options(Comparison):
    method: str = "senserelate"
    #: Content terms on each side of a mention.
    window: int = 70
    #: Whether a context term counts less the further away it is.
    weight: bool = True
    #: False forces a choice wherever there is a candidate.
    abstain: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, METHOD_NAMES)
        if self.window < 1:
            raise InputError(f"A window of {self.window} holds no terms. Give 1 or more.")


class OptionValues(TypedDict, total=False):
    """`Options` as keyword arguments."""

    measure: str
    ic: str
    method: str
    window: int
    weight: bool
    abstain: bool
