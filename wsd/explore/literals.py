"""Shipped queries with their values written in, because a link cannot carry parameters."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from cypher.queries import query

Value: TypeAlias = "str | Sequence[Value]"


def filled(name: str, /, **values: Value) -> str:
    """The query `browser/NAME` with a literal for each parameter, and no comment but its title."""
    title, *lines = query(f"browser/{name}").splitlines()
    body = "\n".join(line for line in lines if not line.lstrip().startswith("//"))
    return f"{title}\n" + re.sub(r"\$(\w+)", lambda found: literal(values[found[1]]), body)


def literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + re.sub(r"[^A-Za-z0-9 _.:-]", lambda found: _escaped(found[0]), value) + "'"
    return "[" + ",".join(map(literal, value)) + "]"


def _escaped(character: str) -> str:
    # Cypher expands \u before it parses, so a quote written that way would still end the string.
    if character in "'\\":
        return "\\" + character
    # Browser decodes a link before it splits it, so even a percent-encoded & or # would cut the query.
    return "".join(f"\\u{unit}" for unit in character.encode("utf-16-be").hex(" ", 2).split())
