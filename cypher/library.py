"""The analysts' queries, each described by the comment that opens its file."""

import json
import re
from functools import cache
from typing import NamedTuple

from cypher.queries import FOLDER, query

_PARAMETER = re.compile(r"// \$(\w+) \((concept|types|text|number|flag)\)(?: = (\S+))?: (.+)")


class Parameter(NamedTuple):
    name: str
    #: concept, types, text, number or flag.
    kind: str
    #: None if a value must be given.
    default: object
    meaning: str


class LibraryQuery(NamedTuple):
    name: str
    summary: str
    parameters: list[Parameter]
    cypher: str


@cache
def library() -> dict[str, LibraryQuery]:
    queries = {}
    for path in sorted((FOLDER / "analyst").glob("*.cypher")):
        name, cypher = path.stem.replace("_", "-"), query(f"analyst/{path.stem}")
        parameters = [
            Parameter(parameter, kind, json.loads(default or "null"), meaning)
            for parameter, kind, default, meaning in _PARAMETER.findall(cypher)
        ]
        queries[name] = LibraryQuery(name, cypher.partition("\n")[0].removeprefix("// "), parameters, cypher)
    return queries
