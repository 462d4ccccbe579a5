"""Mentions in their passages. Every figure of fit is a sum over the items of a mention's context."""

from typing import NamedTuple

import numpy as np

from wsd.arrays import Bools, Floats, Hashes, Ints, compiled, inlined
from wsd.methods.walk.passages import Passages

MOST_USES = 12


class Places(NamedTuple):
    """Mentions in order, each with a run of candidates."""

    passage: Ints
    first: Ints
    stop: Ints
    key: Hashes
    long_first: Ints
    long_stop: Ints
    #: In a run over all words the other uses are mentions too, and speak for themselves.
    asked: Bools
    offsets: Ints
    concept: Ints


class Detail(NamedTuple):
    """Where to put each item's part of each candidate's figures; empty arrays if they are not wanted."""

    start: Ints
    parts: Floats

    @classmethod
    def none(cls) -> "Detail":
        return cls(np.zeros(0, np.int64), np.zeros((0, 0), np.float32))


@inlined
def context_weights(passages: Passages, places: Places, mention: int, weights: Floats) -> None:
    """The passage's weights, less those of the mention's own words and of what they name."""
    base, stop = passages.item_offsets[places.passage[mention]], passages.item_offsets[places.passage[mention] + 1]
    # A loop from 0 over slices needs no check for negative indices, and so takes several items at a time.
    counts, keys, key = passages.weight[base:stop], passages.key[base:stop], places.key[mention]
    for item in range(len(counts)):
        weights[item] = counts[item] * np.float32(keys[item] != key)
    for token in range(places.first[mention], places.stop[mention]):
        if base <= passages.token_item[token] < stop:
            weights[passages.token_item[token] - base] = 0


@compiled
def find_uses(items: Ints, weights: Floats, start: int, end: int, first: int, stop: int, uses: Ints) -> int:
    """Fills `uses` with the tokens where a span's words begin, its own place first, and counts them."""
    uses[0], count = first, 1
    if first < stop and items[first] >= 0 and weights[items[first]] > 1:
        for token in range(start, end - (stop - first) + 1):
            if items[token] == items[first] and token != first and count < len(uses):
                same = True
                for step in range(1, stop - first):
                    same &= items[token + step] == items[first + step]
                uses[count] = token
                count += same
    return count


@inlined
def most_items(passages: Passages) -> int:
    most = 0
    for passage in range(len(passages.item_offsets) - 1):
        most = max(most, passages.item_offsets[passage + 1] - passages.item_offsets[passage])
    return most
