"""From what a user types (an id, a CUI or a term) to concepts."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cypher.errors import UnknownConceptError
from wsd.arrays import Ints
from wsd.arrays.keys import hash_texts
from wsd.knowledge.candidates import joined, proposed_as_acronym, proposed_as_word
from wsd.snapshot import Snapshot
from wsd.text.matching import senses_of
from wsd.text.phrases import whole_phrases
from wsd.text.tokens import tokenise

_LISTED = 6


def named_by(snapshot: Snapshot, names: Sequence[str]) -> list[list[int]]:
    """Every concept that each name may stand for."""
    known = snapshot.identifiers
    rows = known.table.rows(hash_texts(name.strip().upper() for name in names))
    found: list[list[int]] = [
        known.concept[known.offsets[row] : known.offsets[row + 1]].tolist() if row >= 0 else [] for row in rows
    ]
    if terms := np.flatnonzero(rows < 0).tolist():
        phrases = whole_phrases(tokenise([names[place] for place in terms]))
        senses = senses_of(snapshot.terms, phrases, in_text=False)
        for i, place in enumerate(terms):
            found[place] = senses.concept[senses.offsets[i] : senses.offsets[i + 1]].tolist()
            if not found[place] and names[place].upper().startswith("MESH:"):
                [found[place]] = named_by(snapshot, [names[place][len("MESH:") :]])
    return found


def proposed_for(snapshot: Snapshot, word: str, most: int) -> list[tuple[int, int]]:
    """Concepts and their origins, the likeliest first."""
    phrases = whole_phrases(tokenise([word]))
    as_word, as_acronym = (
        propose(snapshot.proposals, phrases, most) for propose in (proposed_as_word, proposed_as_acronym)
    )
    found = joined(as_acronym, as_word) if word != word.lower() or not len(as_word.concept) else as_word
    origins: dict[int, int] = defaultdict(int)
    for concept, origin in zip(found.concept.tolist(), found.origins.tolist(), strict=True):
        origins[concept] |= origin
    [exact] = named_by(snapshot, [word])
    return [pair for pair in origins.items() if pair[0] not in exact][:most]


def resolve_all(snapshot: Snapshot, names: Sequence[str]) -> Ints:
    """The one concept that each name stands for, or -1."""
    distinct = list(dict.fromkeys(names))
    rows = {}
    for name, concepts in zip(distinct, named_by(snapshot, distinct), strict=True):
        if len(concepts) > 1:
            concepts = _most_literal(snapshot, name.strip(), concepts)
        rows[name] = concepts[0] if len(concepts) == 1 else -1
    return np.fromiter(map(rows.__getitem__, names), np.int32, len(names))


def resolve(snapshot: Snapshot, name: str) -> int:
    if (row := int(resolve_all(snapshot, [name])[0])) < 0:
        raise unresolved(snapshot, name)
    return row


def unresolved(snapshot: Snapshot, name: str) -> UnknownConceptError:
    [concepts] = named_by(snapshot, [name])
    if concepts:
        table = snapshot.concepts
        listed = "; ".join(f"{table.id.at(row)} {table.name.at(row)}" for row in concepts[:_LISTED])
        return UnknownConceptError(f"{name!r} names {len(concepts)} concepts ({listed}). Give the id of one.")
    is_cui = len(name) == 8 and name[0] == "C" and name[1:].isdigit()
    step = "Attach CUIs with `wsd load ids FILE`" if is_cui else "Search for it with `wsd lookup`"
    return UnknownConceptError(f"{snapshot.marker.name} has no concept with the id or term {name!r}. {step}.")


def _most_literal(snapshot: Snapshot, name: str, concepts: list[int]) -> list[int]:
    table = snapshot.concepts
    return (
        [row for row in concepts if name in (table.id.at(row), table.name.at(row))]
        or [row for row in concepts if table.name.at(row).casefold() == name.casefold()]
        or [row for row in concepts if name in table.terms.list_at(row)]
        or concepts
    )
