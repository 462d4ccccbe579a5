"""MeSH records as tables, with the hierarchy that their tree numbers imply."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from cypher.marker import Source
from loader.tables import RELATION_COLUMNS, ROOT, Tables

# The files leave the top of the trees implicit. A category's id is its letter.
CATEGORIES = {
    "A": "Anatomy",
    "B": "Organisms",
    "C": "Diseases",
    "D": "Chemicals and Drugs",
    "E": "Analytical, Diagnostic and Therapeutic Techniques, and Equipment",
    "F": "Psychiatry and Psychology",
    "G": "Phenomena and Processes",
    "H": "Disciplines and Occupations",
    "I": "Anthropology, Education, Sociology, and Social Phenomena",
    "J": "Technology, Industry, and Agriculture",
    "K": "Humanities",
    "L": "Information Science",
    "M": "Named Groups",
    "N": "Health Care",
    "V": "Publication Characteristics",
    "Z": "Geographicals",
}


@dataclass(slots=True)
class Record:
    id: str
    name: str
    terms: list[str] = field(default_factory=list)
    definition: str = ""
    tree_numbers: list[str] = field(default_factory=list)
    #: Descriptor ids of the record's pharmacological actions.
    actions: list[str] = field(default_factory=list)


def mesh_tables(name: str, records: Iterable[Record], sources: list[Source]) -> Tables:
    skipped: Counter[str] = Counter()
    by_id: dict[str, Record] = {}
    for record in records:
        if by_id.setdefault(record.id, record) is not record:
            skipped["records that repeat an earlier id"] += 1
    owners = {number: record.id for record in by_id.values() for number in record.tree_numbers}
    letters = sorted({number[0] for number in owners})
    # Categories have no terms: "diseases" in a text means the descriptor, not the top of a tree.
    rows: list[tuple[object, ...]] = [
        (letter, f"{CATEGORIES.get(letter, letter)} Category", [], "", [letter]) for letter in letters
    ]
    edges = []
    for record in by_id.values():
        terms = list(dict.fromkeys([record.name, *record.terms]))
        rows.append((record.id, record.name, terms, record.definition, record.tree_numbers))
        edges += [(record.id, "PAR", _parent(number, owners)) for number in record.tree_numbers]
        edges += [(record.id, "HAS_ACTION", action) for action in record.actions]
    edges += [(letter, "PAR", ROOT) for letter in letters]
    edges += [(record.id, "PAR", ROOT) for record in by_id.values() if not record.tree_numbers]
    return Tables(
        name=name,
        concepts=pd.DataFrame(rows, columns=["id", "name", "terms", "definition", "tree_numbers"], dtype=object),
        relations=pd.DataFrame(edges, columns=RELATION_COLUMNS, dtype=object),
        sources=sources,
        skipped=skipped,
    )


def _parent(tree_number: str, owners: dict[str, str]) -> str:
    """The owner of the nearest number above. In an excerpt that may be several levels up."""
    above = tree_number.rpartition(".")[0]
    while above and above not in owners:
        above = above.rpartition(".")[0]
    return owners[above] if above else tree_number[0]
