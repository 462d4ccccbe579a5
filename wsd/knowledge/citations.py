"""The indexed citations of a loaded corpus, from which AEC draws its training examples."""

from typing import NamedTuple

import numpy as np

from cypher.assets import Asset
from wsd.arrays import Hashes, Ints
from wsd.arrays.keys import hash_texts
from wsd.arrays.ragged import group_offsets, owners_of
from wsd.text.stems import content_stems
from wsd.text.tokens import tokenise


class Citations(NamedTuple):
    id: Hashes
    #: Each citation's words, as places in `stems`.
    word_offsets: Ints
    word: Ints
    stems: Hashes
    #: Each citation's headings, as concepts.
    heading_offsets: Ints
    heading: Ints


def build_citations(asset: Asset, rows_of_headings: Ints) -> Citations:
    """`rows_of_headings` is -1 where a heading has left the vocabulary."""
    tokens = tokenise(asset["words"].tolist())
    stems, found = np.zeros(len(asset["words"]), np.uint64), content_stems(tokens)
    stems[owners_of(tokens.offsets)[found > 0]] = found[found > 0]
    heading = rows_of_headings[asset["heading"]]
    offsets = group_offsets(owners_of(asset["heading_offsets"])[heading >= 0], len(asset["ids"]))
    return Citations(
        hash_texts(asset["ids"].tolist()), asset["word_offsets"], asset["word"], stems, offsets, heading[heading >= 0]
    )
