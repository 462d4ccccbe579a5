"""A user's own vocabulary: a table with id, name, synonyms, parents and definition."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from cypher.errors import InputError
from loader.rows import named_rows
from loader.sources import describe
from loader.tables import RELATION_COLUMNS, ROOT, Tables

_COLUMNS = {
    "id": "id|conceptid|code|identifier",
    "name": "name|label|preferredname|preferredterm|term",
    "synonyms": "synonyms?|terms|aliases",
    "parents": "parents?|parentids?|isa|broader",
    "definition": "definition|description|gloss",
}


def read_own_table(path: Path, loaded_id: Callable[[str], str | None] = lambda _: None) -> Tables:
    """`loaded_id` gives the id that a name has in the vocabulary to which the table is added."""
    rows: dict[str, dict[str, str]] = {}
    lines: dict[str, int] = {}
    skipped = Counter[str]()
    for line, row in named_rows(path, _COLUMNS, required=("id", "name")):
        if row["id"] and not row["name"]:
            # Such a row can only add to a loaded concept, which a CUI or a term may name too.
            row["id"] = loaded_id(row["id"]) or ""
        if not row["id"]:
            raise InputError(f"{path}, line {line}: a concept needs an id and a name. Fill them in.")
        if (earlier := rows.setdefault(row["id"], row)) != row:
            raise InputError(
                f"{path}, line {line}: the id {row['id']} is on line {lines[row['id']]} too. Merge the rows."
            )
        skipped["repeated rows"] += earlier is not row
        lines.setdefault(row["id"], line)
    by_name = defaultdict(list)
    for id, row in rows.items():
        by_name[row["name"].casefold()].append(id)

    def parents(id: str) -> Iterator[str]:
        for listed in _listed(rows[id]["parents"]):
            # Ids may be separated by commas too, though a name may hold one.
            for name in [listed] if concept(listed) else map(str.strip, listed.split(",")):
                if not (parent := concept(name)):
                    raise InputError(f"{path}, line {lines[id]}: the parent {name!r} is not one concept's id or name.")
                yield parent

    def concept(name: str) -> str | None:
        named = by_name.get(name.casefold(), [])
        return name if name in rows else named[0] if len(named) == 1 else loaded_id(name)

    concepts = [
        (
            id,
            row["name"],
            list(dict.fromkeys(filter(None, [row["name"], *_listed(row["synonyms"])]))),
            row["definition"],
        )
        for id, row in rows.items()
    ]
    edges = [(id, "PAR", parent) for id in rows for parent in list(parents(id)) or [ROOT] * (loaded_id(id) != id)]
    return Tables(
        name=path.name.partition(".")[0],
        concepts=pd.DataFrame(concepts, columns=["id", "name", "terms", "definition"], dtype=object),
        relations=pd.DataFrame(edges, columns=RELATION_COLUMNS, dtype=object),
        sources=[describe("table", path)],
        skipped=skipped,
    )


def _listed(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r"[|;\n]", cell))))
