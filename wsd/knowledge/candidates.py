"""The concepts that a phrase may mean, whatever its context."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Hashes, Ints, stacked
from wsd.arrays.ragged import spans
from wsd.knowledge import Proposals
from wsd.text.matching import fitting_entries
from wsd.text.origins import Origin
from wsd.text.phrases import Phrases
from wsd.text.term_forms import NAME
from wsd.text.term_index import TermIndex


class Candidates(NamedTuple):
    """A row for each phrase and concept. The same pair may stand twice, with other origins."""

    phrase: Ints
    concept: Ints
    origins: NDArray[np.uint32]

    @classmethod
    def of(cls, phrase: Ints, concept: Ints, origin: Origin) -> "Candidates":
        return cls(phrase, concept, np.full(len(phrase), origin.value, np.uint32))

    def where(self, keep: Bools) -> "Candidates":
        return Candidates(self.phrase[keep], self.concept[keep], self.origins[keep])

    def renumbered(self, phrases: Ints) -> "Candidates":
        return self._replace(phrase=phrases[self.phrase])


def joined(*parts: Candidates) -> Candidates:
    return stacked(parts)


def exact_candidates(terms: TermIndex, phrases: Phrases) -> Candidates:
    """A word that is spelled as one concept's term does not mean another's plural: phenol is not Phenols."""
    phrase, entry = fitting_entries(terms, phrases)
    literal = terms.spelling[entry] == phrases.spelling[phrase].astype(np.uint32)
    kept = literal | (np.bincount(phrase, literal & ~terms.acronym[entry])[phrase] == 0)
    phrase, entry, literal = phrase[kept], entry[kept], literal[kept]
    ordinary = np.where(terms.origin[entry] == NAME, Origin.NAME.value, Origin.TERM.value)
    origins = (
        np.where(terms.acronym[entry], Origin.ACRONYM_TERM.value, ordinary)
        | literal * Origin.SAME_SPELLING.value
        | (terms.written[entry] == phrases.written[phrase].astype(np.uint32)) * Origin.SAME_CASE.value
    )
    return Candidates(phrase, terms.concept[entry], origins.astype(np.uint32))


def proposed_as_word(proposals: Proposals, phrases: Phrases, most: Ints | int) -> Candidates:
    return _proposed(proposals, phrases.key, most)


def proposed_as_acronym(proposals: Proposals, phrases: Phrases, most: Ints | int) -> Candidates:
    return _proposed(proposals, phrases.spelling + np.uint64(1), most)


def proposed_by_stems(proposals: Proposals, bags: Hashes, most: Ints | int) -> Candidates:
    return _proposed(proposals, bags, most)


def _proposed(proposals: Proposals, keys: Hashes, most: Ints | int) -> Candidates:
    most = np.broadcast_to(most, len(keys))
    wanted = np.flatnonzero(most)
    rows = proposals.phrases.rows(keys[wanted])
    wanted, rows = wanted[rows >= 0], rows[rows >= 0]
    start = proposals.offsets[rows]
    place, entry = spans(start, np.minimum(proposals.offsets[rows + 1], start + most[wanted]))
    return Candidates(wanted[place], proposals.concept[entry], proposals.origins[entry])
