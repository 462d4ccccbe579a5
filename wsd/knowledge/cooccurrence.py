"""The matrix of the vector measure: from loaded counts of word pairs, or else from the vocabulary's own text."""

import numpy as np
from scipy import sparse

from cypher.assets import Asset
from wsd.arrays import Floats, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import owners_of, ranks_within
from wsd.knowledge import Cooccurrence, Links, Wording
from wsd.text.stems import content_stems
from wsd.text.tokens import tokenise

KEPT_A_WORD = 40
_READ_CONCEPTS = 40_000
_MOST_WORDS_A_CONCEPT = 150
_BLOCKS = 32


def from_wording(stems: KeyTable, wording: Wording, links: Links) -> Cooccurrence:
    """Two words co-occur in a concept's text. Raw counts would make every vector point at the commonest words,
    so a row keeps its strongest associations, at a length of the word's inverse document frequency."""
    concepts = links.best_connected(_READ_CONCEPTS)
    concepts = concepts[np.diff(wording.offsets)[concepts] <= _MOST_WORDS_A_CONCEPT]
    shape = len(wording.offsets) - 1, len(stems.keys)
    holds = sparse.csr_array((np.ones(len(wording.stem), np.float32), wording.stem, wording.offsets), shape)[concepts]
    by_word, uses = holds.T.tocsr(), holds.sum(axis=0)

    def strongest(words: Ints) -> tuple[Ints, Ints, Floats]:
        together = (by_word[words] @ holds).sorted_indices()
        word, other, seen = words[owners_of(together.indptr)], together.indices, together.data
        strength = np.sqrt(seen) * np.log(seen * len(concepts) / (uses[word] * uses[other]))
        kept = np.flatnonzero((strength > 0) & ((seen > 1) | (word == other) | (uses[word] < 5)))
        kept = kept[ranks_within(word[kept], strength[kept]) < KEPT_A_WORD]
        return word[kept], other[kept], strength[kept]

    # All pairs at once would take gigabytes in a large vocabulary.
    parts = map(strongest, np.array_split(np.flatnonzero(uses), _BLOCKS))
    word, other, strength = map(np.concatenate, zip(*parts, strict=True))
    value = strength / np.sqrt(np.bincount(word, strength**2))[word] * np.log(len(concepts) / uses[word])
    return _matrix(stems, word, other, value)


def from_pairs(pairs: Asset) -> Cooccurrence:
    """From `words`, and each pair's `first`, `second` and `count`. A term stands for each of its words."""
    tokens = tokenise(pairs["words"].tolist())
    found: Hashes = content_stems(tokens)
    stems = KeyTable.of(found[found > 0])
    ends = owners_of(tokens.offsets)[found > 0], stems.rows(found[found > 0])
    size = len(pairs["words"])
    holds = sparse.csr_array((np.ones(len(ends[0])), ends), (size, len(stems.keys)))
    counts = sparse.csr_array((pairs["count"].astype(float), (pairs["first"], pairs["second"])), (size, size))
    by_stem = (holds.T @ counts @ holds).tocoo()
    return _matrix(stems, by_stem.row, by_stem.col, by_stem.data)


def _matrix(stems: KeyTable, word: Ints, other: Ints, value: np.ndarray) -> Cooccurrence:
    matrix = sparse.csr_array((value, (word, other)), (len(stems.keys),) * 2).sorted_indices()
    return Cooccurrence(
        stems, matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)
    )
