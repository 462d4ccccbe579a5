"""The Semantic Network's types, as users name them."""

import re

from cypher.errors import InputError
from wsd.snapshot import Snapshot


def require_types(snapshot: Snapshot) -> list[str]:
    """The names of the types that concepts have."""
    if not snapshot.summary.types_in_use:
        raise InputError(f"{snapshot.marker.name} has no semantic types. They come with `wsd load umls`.")
    return snapshot.summary.types_in_use


def type_names(snapshot: Snapshot, asked: str) -> set[str]:
    """The types that a name, id, abbreviation or group covers. A type covers those below it."""
    wanted, network = asked.strip().casefold(), snapshot.summary.network
    tops = [it.tree_number for it in network if wanted in map(str.casefold, (it.id, it.name, it.abbreviation))]
    below = re.compile("|".join(rf"{re.escape(top)}(\.|$)" if len(top) > 1 else top for top in tops) or "(?!)")
    names = {
        it.name
        for it in network
        if below.match(it.tree_number) or (it.group and wanted in map(str.casefold, (it.group, it.group_name)))
    }
    names |= {name for name in require_types(snapshot) if name.casefold() == wanted}
    if not names:
        also = "" if network else " Ids and groups need `wsd load umls --network DIR`."
        raise InputError(f"There is no semantic type {asked!r}. Give a name such as 'Disease or Syndrome'.{also}")
    return names
