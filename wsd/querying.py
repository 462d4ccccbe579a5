"""A query by name from the library, or the analyst's own."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cypher.errors import InputError
from cypher.library import LibraryQuery, Parameter, library
from cypher.statements import Answer, run_statement
from wsd.semantic_types import type_names
from wsd.snapshot.lookup import resolve

if TYPE_CHECKING:
    from wsd.vocabulary import Vocabulary


def run_query(
    vocabulary: Vocabulary,
    query: str,
    values: Sequence[object],
    named: Mapping[str, object],
    *,
    write: bool,
    timeout: float,
) -> Answer:
    if not timeout > 0:
        raise InputError("The time limit must be above 0 seconds.")
    if shipped := find_query(query):
        query, named = shipped.cypher, _bound(vocabulary, shipped, values, named)
    elif values:
        raise InputError("Your own query takes parameters by name. Give each as NAME=VALUE.")
    return run_statement(vocabulary.graph, query, named, write=write, timeout=timeout)


def find_query(name: str) -> LibraryQuery | None:
    """None for Cypher itself, which is never one word."""
    if not re.fullmatch(r"[\w-]+", name):
        return None
    name = name.lower().replace("_", "-")
    if name not in library():
        near = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, library(), 1, 0.5))
        raise InputError(f"There is no query {name!r}.{near} `wsd query` lists them.")
    return library()[name]


def _bound(
    vocabulary: Vocabulary, shipped: LibraryQuery, values: Sequence[object], named: Mapping[str, object]
) -> dict[str, object]:
    names = [parameter.name for parameter in shipped.parameters]
    unnamed = [name for name in names if name not in named]
    given = dict(zip(unnamed, values, strict=False)) | dict(named)
    lacking = [it.name for it in shipped.parameters if it.name not in given and it.default is None]
    if lacking or len(values) > len(unnamed) or given.keys() - names:
        takes = ", ".join(names) or "no parameters"
        raise InputError(f"{shipped.name} takes {takes}. `wsd query {shipped.name} --show` describes it.")
    return {it.name: _converted(vocabulary, it, given.get(it.name, it.default)) for it in shipped.parameters}


def _converted(vocabulary: Vocabulary, parameter: Parameter, value: object) -> object:
    text = str(value)
    if parameter.kind == "concept":
        snapshot = vocabulary.cypher_engine.snapshot
        return snapshot.concepts.id.at(resolve(snapshot, text))
    if parameter.kind == "types":
        asked = value if isinstance(value, list | tuple) else [text]
        return sorted({name for it in asked for name in type_names(vocabulary.cypher_engine.snapshot, it)})
    if parameter.kind == "number":
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise InputError(f"{parameter.name} is {text!r}. Give a whole number.")
        return int(text)
    if parameter.kind == "flag":
        if text.lower() not in ("true", "false"):
            raise InputError(f"{parameter.name} is {text!r}. Give true or false.")
        return text.lower() == "true"
    if parameter.name == "collection" and text and text not in vocabulary.collections.names():
        raise InputError(f"There is no collection {text!r}. `wsd collections` lists them.")
    return text
