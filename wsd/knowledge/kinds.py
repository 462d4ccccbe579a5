"""What kind of thing each concept is. Vocabularies share no tree or types, so the names above a concept tell."""

import re

import numpy as np
import pandas as pd

from wsd.knowledge import ILLNESS, KINDS, UNKNOWN_KIND, Kinds
from wsd.text.spelling import singular
from wsd.text.term_forms import natural_order

_KIND_OF_HEAD = {head: kind for kind, heads in enumerate(KINDS.values()) for head in heads.split()}
# The last word of each part of a name: "Wounds and Injuries", "Disorders of Sex Development".
_HEAD = re.compile(r"([a-z]+)(?=,| and | or | \(|$)")
_OF_A_DRUG = re.compile(r"\bdrug\b(?![ -]resistant)|(?:substance|chemically)[ -]induced", re.IGNORECASE)
# Only a name above this share of the vocabulary counts, within these bounds. Rare names are too often figurative.
_SHARE_BELOW, _BOUNDS = 0.003, (2, 300)


def build_kinds(names: "pd.Series[str]", ancestors: pd.DataFrame) -> Kinds:
    below = ancestors["ancestor"].value_counts(sort=False)
    broad = below.index[below >= np.clip(_SHARE_BELOW * len(names), *_BOUNDS)]
    named, kinds = np.full((2, len(names)), UNKNOWN_KIND, np.uint8)
    named[broad] = list(map(_kind, names.iloc[broad]))
    np.minimum.at(kinds, ancestors["concept"].to_numpy(), named[ancestors["ancestor"].to_numpy()])
    harms = kinds == ILLNESS
    harms[harms] = [bool(_OF_A_DRUG.search(name)) for name in names[harms]]
    return Kinds(kinds, harms)


def _kind(name: str) -> int:
    """A name that lists several things is only of the broadest kind: Amino Acids and Proteins are not all proteins."""
    heads = _HEAD.findall(natural_order(name.removesuffix(" Category")).lower().partition(" of ")[0])
    return max((_KIND_OF_HEAD.get(singular(head), UNKNOWN_KIND) for head in heads), default=UNKNOWN_KIND)
