"""Phrases as bags of stems, so that "bleeding of the stomach" and "stomach bleeds" compare equal."""

import numpy as np

from wsd.arrays import Hashes, Ints
from wsd.arrays.ragged import owners_of
from wsd.text.tokens import Tokens
from wsd.text.words import ONE_LETTER, STOP

_FEWEST_WORDS, _MOST_WORDS = 3, 6
_RARER = 3


def bags_at(tokens: Tokens, first: Ints, stop: Ints) -> Hashes:
    sums = np.append(np.uint64(0), np.cumsum(_parts(tokens)))
    return sums[stop] - sums[first]


def whole_bags(tokens: Tokens) -> Hashes:
    return bags_at(tokens, tokens.offsets[:-1], tokens.offsets[1:])


def bags_lacking_a_word(tokens: Tokens) -> tuple[Ints, Hashes]:
    """Each text of a few words without one of them. Of three, one far rarer than the others is never left out."""
    parts = _parts(tokens)
    text, parts = owners_of(tokens.offsets)[parts > 0], parts[parts > 0]
    _, word, uses = np.unique(parts, return_inverse=True, return_counts=True)
    order = np.lexsort((uses[word], text))
    text, parts, uses = text[order], parts[order], uses[word][order]
    rarest = np.searchsorted(text, text) == np.arange(len(text))
    says_most = rarest & (uses * _RARER < np.roll(uses, -1))
    words = np.bincount(text)[text]
    spare = (words >= _FEWEST_WORDS) & (words <= _MOST_WORDS) & (~says_most | (words > _FEWEST_WORDS))
    return text[spare], whole_bags(tokens)[text[spare]] - parts[spare]


def _parts(tokens: Tokens) -> Hashes:
    """What each token adds to a bag. The factor keeps a bag of one stem apart from that word's own key."""
    return tokens.stem * (np.uint64(0x9E3779B97F4A7C15) * (tokens.flags & (STOP | ONE_LETTER) != STOP))
