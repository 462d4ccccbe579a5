"""The UMLS's names for relations, as the edges that they follow."""

from collections.abc import Collection
from typing import NamedTuple

from cypher.errors import InputError

_PARENTS = ("PAR", "OTHER_PAR", "BROKEN_PAR")
_DIRECTED = {"PAR": (_PARENTS, ()), "CHD": ((), _PARENTS), "RB": (("RB",), ()), "RN": ((), ("RB",))}
_UMLS_NAMES = {"SIB", "RO", "RQ", "SY", "AQ", "NONE", *_DIRECTED}


class Relations(NamedTuple):
    forwards: list[str]
    backwards: list[str]
    siblings: bool


def followed(names: Collection[str], in_graph: Collection[str]) -> Relations:
    """Any other type of edge is followed both ways."""
    chosen = {name.upper() for name in names}
    if unknown := sorted(chosen - _UMLS_NAMES - set(in_graph)):
        raise InputError(
            f"There is no relation {unknown[0]}. Choose from {', '.join(sorted({*_UMLS_NAMES, *in_graph}))}."
        )
    ways = [_DIRECTED.get(name, ((name,), (name,))) for name in sorted(chosen)]
    return Relations(
        [kind for way in ways for kind in way[0]], [kind for way in ways for kind in way[1]], "SIB" in chosen
    )
