"""The stems by which a context is compared with a concept's wording."""

import numpy as np

from wsd.arrays import Hashes
from wsd.text.tokens import HYPHEN, Tokens
from wsd.text.words import NUMBER, ONE_LETTER, STOP


def content_stems(tokens: Tokens) -> Hashes:
    """Each token's stem, or 0 if it carries no content. A name keeps its number: p53, IL-2."""
    stems = np.where(tokens.flags & (STOP | NUMBER | ONE_LETTER), np.uint64(0), tokens.stem)
    is_number = tokens.flags & NUMBER > 0
    numbered = np.flatnonzero(is_number[1:] & (tokens.gap[1:] <= HYPHEN) & ~is_number[:-1])
    stems[numbered] = tokens.key[numbered] * np.uint64(31) + tokens.key[numbered + 1]
    return stems
