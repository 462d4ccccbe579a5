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
    #: Other records, by id or by name.
    actions: list[str] = field(default_factory=list)
    see_also: list[str] = field(default_factory=list)
    #: The descriptors that a supplementary record maps to. None for a descriptor.
    headings: list[str] | None = None
    #: The scope notes of the record's other concepts.
    notes: list[str] = field(default_factory=list)
    semantic_types: list[str] = field(default_factory=list)


def mesh_tables(name: str, records: Iterable[Record], sources: list[Source]) -> Tables:
    skipped: Counter[str] = Counter()
    by_id = _by_id(records, skipped)
    by_name = {record.name: record.id for record in by_id.values() if record.headings is None}
    owners = {number: record.id for record in by_id.values() for number in record.tree_numbers}
    letters = sorted({number[0] for number in owners})
    # Categories have no terms: "diseases" in a text means the descriptor, not the top of a tree.
    rows: list[dict[str, object]] = [
        {"id": letter, "name": f"{CATEGORIES.get(letter, letter)} Category", "terms": [], "tree_numbers": [letter]}
        for letter in letters
    ]
    edges = [(letter, "PAR", ROOT) for letter in letters]
    for record in by_id.values():
        rows.append(
            {
                "id": record.id,
                "name": record.name,
                "terms": list(dict.fromkeys([record.name, *record.terms])),
                "definition": record.definition or None,
                "tree_numbers": record.tree_numbers or None,
                "notes": record.notes or None,
                "semantic_types": list(dict.fromkeys(record.semantic_types)) or None,
                "supplementary": record.headings is not None or None,
            }
        )
        parents = [_parent(number, owners) for number in record.tree_numbers] + (record.headings or [])
        for kind, others in (("PAR", parents or [ROOT]), ("HAS_ACTION", record.actions), ("SEE_ALSO", record.see_also)):
            edges += [(record.id, kind, by_name.get(other, other)) for other in others]
    return Tables(
        name=name,
        concepts=pd.DataFrame(rows, dtype=object),
        relations=pd.DataFrame(edges, columns=RELATION_COLUMNS, dtype=object),
        sources=sources,
        skipped=skipped,
    )


def _by_id(records: Iterable[Record], skipped: Counter[str]) -> dict[str, Record]:
    """A tree file's rows join the descriptor of their name. With no descriptors, a first tree number is the id."""
    by_id: dict[str, Record] = {}
    from_trees = []
    for record in records:
        if not record.id:
            from_trees.append(record)
        elif by_id.setdefault(record.id, record) is not record:
            skipped["records that repeat an earlier id"] += 1
    by_name = {record.name: record for record in by_id.values() if record.headings is None}
    has_descriptors = bool(by_name)
    for row in from_trees:
        if row.name in by_name:
            by_name[row.name].tree_numbers = list(dict.fromkeys(by_name[row.name].tree_numbers + row.tree_numbers))
        elif has_descriptors:
            skipped["tree numbers of names that no descriptor has"] += 1
        else:
            row.id = row.tree_numbers[0]
            by_id[row.id] = by_name[row.name] = row
    return by_id


def _parent(tree_number: str, owners: dict[str, str]) -> str:
    """The owner of the nearest number above. In an excerpt that may be several levels up."""
    above = tree_number.rpartition(".")[0]
    while above and above not in owners:
        above = above.rpartition(".")[0]
    return owners[above] if above else tree_number[0]
