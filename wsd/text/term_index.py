"""From a phrase to the concepts that it may name."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Flags, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import group_offsets, run_starts
from wsd.text.phrases import Phrases, prefix_keys, whole_phrases
from wsd.text.term_forms import NAME, SYNONYM, term_forms
from wsd.text.tokens import tokenise
from wsd.text.words import ACRONYM

_FORMS_AT_ONCE = 200_000


class Form(NamedTuple):
    text: str
    concept: int
    origin: int


class TermIndex(NamedTuple):
    """A phrase's row in `phrases` gives a run of entries, sorted by concept and then origin."""

    phrases: KeyTable
    prefixes: KeyTable
    offsets: Ints
    concept: Ints
    origin: Flags
    #: The low halves of the phrase's hashes.
    spelling: NDArray[np.uint32]
    written: NDArray[np.uint32]
    acronym: Bools


def vocabulary_forms(names: Iterable[str], terms: Iterable[list[str]]) -> Iterator[Form]:
    """Concepts are numbered in the order given. One with no terms, such as the root, is never matched."""
    for concept, (name, synonyms) in enumerate(zip(names, terms, strict=True)):
        for term in dict.fromkeys([name, *synonyms]) if synonyms else ():
            for text, origin in term_forms(term, NAME if term == name else SYNONYM):
                yield Form(text, concept, origin)


def index_terms(names: Iterable[str], terms: Iterable[list[str]]) -> TermIndex:
    return build_term_index(vocabulary_forms(names, terms))


def build_term_index(forms: Iterable[Form]) -> TermIndex:
    parts, prefixes = [], []
    remaining = iter(forms)
    while True:
        batch = list(islice(remaining, _FORMS_AT_ONCE))
        tokens = tokenise([form.text for form in batch])
        concepts = np.array([form.concept for form in batch], np.int32)
        origins = np.array([form.origin for form in batch], np.uint8)
        parts.append([column[np.diff(tokens.offsets) > 0] for column in (concepts, origins, *whole_phrases(tokens))])
        prefixes.append(KeyTable.of(prefix_keys(tokens)).keys)
        if len(batch) < _FORMS_AT_ONCE:
            break
    concept, origin, *phrases = (np.concatenate(column) for column in zip(*parts, strict=True))
    return index_phrases(Phrases(*phrases), concept, origin, np.concatenate(prefixes))


def index_phrases(phrases: Phrases, concept: Ints, origin: Flags, prefixes: Hashes) -> TermIndex:
    table = KeyTable.of(phrases.key)
    rows = table.rows(phrases.key)
    written = phrases.written.astype(np.uint32)
    order = np.lexsort((written, origin, concept, rows))
    order = order[run_starts(rows[order], concept[order], origin[order], written[order])]
    return TermIndex(
        phrases=table,
        prefixes=KeyTable.of(prefixes),
        offsets=group_offsets(rows[order], len(table.keys)),
        concept=concept[order].astype(np.int32),
        origin=origin[order],
        spelling=phrases.spelling[order].astype(np.uint32),
        written=written[order],
        acronym=phrases.flags[order] & ACRONYM > 0,
    )
