"""From what a user types (an id, a CUI or a term) to concepts."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise

import numpy as np

from cypher.errors import UnknownConceptError
from wsd.arrays import Ints
from wsd.arrays.keys import hash_texts
from wsd.arrays.ragged import group_offsets, members, owners_of
from wsd.knowledge.candidates import joined, proposed_as_acronym, proposed_as_word
from wsd.snapshot import Snapshot
from wsd.text.matching import Senses, senses_of
from wsd.text.phrases import whole_phrases
from wsd.text.tokens import tokenise

_LISTED = 6
_PREFIX = "MESH:"


def named_by(snapshot: Snapshot, names: Sequence[str]) -> list[list[int]]:
    """Every concept that each name may stand for."""
    offsets, concepts = _senses(snapshot, names)
    return [concepts[start:stop].tolist() for start, stop in pairwise(offsets.tolist())]


def _senses(snapshot: Snapshot, names: Sequence[str]) -> Senses:
    known = snapshot.identifiers
    rows = known.table.rows(hash_texts(name.strip().upper() for name in names))
    owner, entry = members(known.offsets, rows)  # Row -1 is an empty run.
    found = [(owner, known.concept[entry])]
    if len(terms := np.flatnonzero(rows < 0)):
        phrases = whole_phrases(tokenise([names[place] for place in terms.tolist()]))
        senses = senses_of(snapshot.terms, phrases, in_text=False)
        found.append((terms[owners_of(senses.offsets)], senses.concept))
        unknown = terms[np.diff(senses.offsets) == 0].tolist()
        if prefixed := [place for place in unknown if names[place].upper().startswith(_PREFIX)]:
            senses = _senses(snapshot, [names[place][len(_PREFIX) :] for place in prefixed])
            found.append((np.array(prefixed)[owners_of(senses.offsets)], senses.concept))
    owners, concepts = map(np.concatenate, zip(*found, strict=True))
    return Senses(group_offsets(owners, len(names)), concepts[np.argsort(owners, kind="stable")])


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
    place_of: dict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(place_of.__getitem__, names), np.int32, len(names))
    distinct = list(place_of)
    offsets, concepts = _senses(snapshot, distinct)
    rows, sizes = np.full(len(distinct), -1, np.int32), np.diff(offsets)
    rows[sizes == 1] = concepts[offsets[:-1][sizes == 1]]
    for place in np.flatnonzero(sizes > 1).tolist():
        rivals = concepts[offsets[place] : offsets[place + 1]].tolist()
        if len(literal := _most_literal(snapshot, distinct[place].strip(), rivals)) == 1:
            rows[place] = literal[0]
    return rows[places]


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
