"""The indexed citations of a loaded corpus, from which AEC draws its training examples."""

from collections.abc import Iterable

import numpy as np

from cypher.assets import Asset
from wsd.arrays.keys import hash_texts
from wsd.arrays.ragged import group_offsets, owners_of
from wsd.knowledge import Citations
from wsd.text.stems import content_stems
from wsd.text.tokens import tokenise


def build_citations(asset: Asset, ids: Iterable[str]) -> Citations:
    """A heading that is no longer among the vocabulary's `ids` is left out."""
    row_of = {id: row for row, id in enumerate(ids)}
    rows = np.array([row_of.get(id, -1) for id in asset["concepts"].tolist()], np.int32)
    tokens = tokenise(asset["words"].tolist())
    stems, found = np.zeros(len(asset["words"]), np.uint64), content_stems(tokens)
    stems[owners_of(tokens.offsets)[found > 0]] = found[found > 0]
    heading = rows[asset["heading"]]
    offsets = group_offsets(owners_of(asset["heading_offsets"])[heading >= 0], len(asset["ids"]))
    return Citations(
        hash_texts(asset["ids"].tolist()), asset["word_offsets"], asset["word"], stems, offsets, heading[heading >= 0]
    )
