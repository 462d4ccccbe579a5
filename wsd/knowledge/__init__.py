"""What the default method knows of each concept, all of it derived from the graph.

A *feature* is something that a context can hold: a word's stem, or a concept that a term names.
Stems are numbered first, so concept `c` is feature `len(stems.keys) + c`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Flags, Floats, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.strings import Strings
from wsd.text.tokens import KnownWords

#: What a concept may be, with the words that name such things. One that is two of these counts as the earlier.
KINDS = {
    "an illness": "disease disorder abnormality syndrome symptom wound injury neoplasm dysfunction finding",
    "a microbe": "bacteria bacterium virus fungus archaea",
    "a living thing": "organism eukaryota animal plant",
    "a protein": "protein enzyme receptor peptide",
    "a substance": "chemical drug substance compound agent food beverage",
    "a cell": "cell",
    "a part of the body": "anatomy organ tissue",
    "a device": "equipment supply device",
    "a treatment": "therapeutic therapy procedure anesthesia analgesia",
    "a technique": "technique diagnosis",
    "a person": "person",
    "a place": "location",
    "a process": "phenomena phenomenon process function",
    "a field of work": "discipline occupation organization service education industry agriculture technology",
    "a state of mind": "behavior psychology psychiatry",
}
ILLNESS, SUBSTANCE, UNKNOWN_KIND = list(KINDS).index("an illness"), list(KINDS).index("a substance"), len(KINDS)


class Links(NamedTuple):
    """Every edge from both of its ends, with the chance that a walk takes it."""

    offsets: Ints
    concept: Ints
    chance: Floats
    #: Twice the position of the edge's type in `types`, plus 1 if it is taken backwards.
    kind: Flags
    types: Strings

    def best_connected(self, most: int) -> Ints:
        """Costly knowledge is prepared for these concepts only, so that a load of the UMLS stays in bounds."""
        return np.sort(np.argsort(-np.diff(self.offsets), kind="stable")[:most])


class Wording(NamedTuple):
    """Each concept's own distribution over stems, from its terms and definition."""

    offsets: Ints
    stem: Ints
    share: Floats
    in_term: Bools


class Vectors(NamedTuple):
    """Latent semantic vectors, as unit vectors times `VECTOR_SCALE`."""

    concept: NDArray[np.int8]
    feature: NDArray[np.int8]


VECTOR_SCALE = 160


class Profiles(NamedTuple):
    """For the best-connected concepts, the features that speak for each. The others have empty runs."""

    offsets: Ints
    #: The feature in the upper 24 bits, and its evidence in the lower 8.
    packed: NDArray[np.uint32]
    #: The evidence that the words of an average definition would give.
    baseline: Floats


class Cooccurrence(NamedTuple):
    """A square sparse matrix over its own stems."""

    stems: KeyTable
    offsets: Ints
    column: Ints
    value: Floats


class Knowledge(NamedTuple):
    words: KnownWords
    stems: KeyTable
    #: For each feature, its chance in the vocabulary as a whole, and its inverse document frequency.
    background: Floats
    rarity: Floats
    #: For each stem, the log of how much more often than others the definitions write it in capitals,
    #: which is how MeSH marks a word that names a concept.
    emphasis: Floats
    #: The keys of words that the definitions use with -ing or -ed.
    verbs: KeyTable
    links: Links
    wording: Wording
    vectors: Vectors
    profiles: Profiles
    cooccurrence: Cooccurrence


class Kinds(NamedTuple):
    #: Each concept's place in `KINDS`.
    kind: Flags
    #: Whether it is an illness that is named for a drug as its cause: Drug Eruptions, Drug-Induced Liver Injury.
    is_drug_harm: Bools


class Proposals(NamedTuple):
    """Concepts that a phrase may mean without being one of their terms, the likeliest first."""

    #: Words by their key and by their bag of stems, and acronyms by their spelling plus 1.
    phrases: KeyTable
    offsets: Ints
    concept: Ints
    #: A bit for each origin in `wsd.text.origins`.
    origins: NDArray[np.uint32]


class Citations(NamedTuple):
    """The indexed citations of a loaded corpus."""

    id: Hashes
    #: Each citation's words, as places in `stems`.
    word_offsets: Ints
    word: Ints
    stems: Hashes
    #: Each citation's headings, as concepts.
    heading_offsets: Ints
    heading: Ints
