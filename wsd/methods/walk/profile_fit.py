"""How much evidence each candidate's profile finds in its context."""

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags, Floats, Ints, compiled, inlined, vectorised
from wsd.arrays.ragged import owners_of
from wsd.knowledge import Knowledge
from wsd.knowledge.profiles import EVIDENCE_UNIT, Runs, profile_at
from wsd.methods.walk.context import MOST_USES, Detail, Places, context_weights, find_uses, most_items
from wsd.methods.walk.passages import Passages

#: What `profile_fit` gives, in order.
PROFILED = (
    "related words",
    "related concepts",
    "words nearby",
    "words of long form",
    "the word itself",
    "close concepts",
    "words near other uses",
)
BASELINE = "evidence that any text gives"
#: These figures count as log(1 + figure / this): much weak evidence says less than its sum.
SATURATING = {"related words": 0.3, "related concepts": 0.2, "words near other uses": 2.0, BASELINE: 5.0}

NEARBY_TOKENS = 25
# Evidence grows as the root of a context's size; this keeps a very short one from counting for too much.
_SIZE_OFFSET = 10
# Sums run over whole blocks of this many items, since a remainder is added one at a time.
_LANES = 32


def profile_fit(known: Knowledge, passages: Passages, places: Places, runs: Runs, detail: Detail) -> Floats:
    """The evidence in each candidate's profile, under each weighting of the context."""
    passage, by_concept = places.passage[owners_of(places.offsets)], np.argsort(places.concept, kind="stable")
    table = np.zeros(len(known.background), np.uint32)
    starts, evidence = _look_up(
        passages.item_offsets, passages.feature, passage, places.concept, by_concept, runs, table
    )
    return _figures(passages, places, starts, evidence, len(known.stems.keys), detail)


@compiled
def _look_up(
    offsets: Ints, features: Ints, passage: Ints, concept: Ints, by_concept: Ints, runs: Runs, table: NDArray[np.uint32]
) -> tuple[Ints, Flags]:
    """For each candidate, a run with its evidence from each item of its passage.

    A profile is far longer than a passage, so each is laid out in `table` once, for all the passages that need it.
    """
    starts, size, before = np.empty(len(concept), np.int64), 0, -1
    for row in by_concept:
        if before >= 0 and concept[row] == concept[before] and passage[row] == passage[before]:
            starts[row] = starts[before]
        else:
            starts[row] = size
            size += _padded(offsets[passage[row] + 1] - offsets[passage[row]])
        before = row
    evidence, stamp, before = np.zeros(size, np.uint8), np.uint32(0), -1
    for row in by_concept:
        if is_new := before < 0 or concept[row] != concept[before]:
            # The upper bits say whose entry it is, which spares clearing the table.
            stamp, packed = np.uint32(stamp + 256), profile_at(runs, row)
            for at in range(np.uint64(len(packed))):
                table[np.uint32(packed[at] >> 8)] = stamp | packed[at] & 255
        if is_new or passage[row] != passage[before]:
            items, found = features[offsets[passage[row]] : offsets[passage[row] + 1]], evidence[starts[row] :]
            for item in range(len(items)):
                found[item] = max(table[np.uint64(items[item])], stamp) & 255
        before = row
    return starts, evidence


@inlined
def _padded(items: int) -> int:
    return -(-items // _LANES) * _LANES


@compiled
def _figures(
    passages: Passages, places: Places, starts: Ints, evidence: Flags, first_concept: int, detail: Detail
) -> Floats:
    figures = np.zeros((len(PROFILED), len(places.concept)), np.float32)
    weights = np.zeros((len(PROFILED), most_items(passages) + _LANES), np.float32)
    item_offsets, offsets, explained = passages.item_offsets, places.offsets, len(detail.start) > 0
    for mention, passage in enumerate(places.passage):
        if offsets[mention] == offsets[mention + 1]:
            continue
        items = item_offsets[passage + 1] - item_offsets[passage]
        _weigh(passages, places, mention, first_concept, weights)
        for row in range(offsets[mention], offsets[mention + 1]):
            found = evidence[starts[row] : starts[row] + _padded(items)]
            _sum_evidence(weights, found, figures, row)
            if explained:
                for item in range(items):
                    weights[5, item] = weights[1, item] * found[item] * EVIDENCE_UNIT
                    for figure in range(len(PROFILED)):
                        detail.parts[figure, detail.start[row] + item] = weights[figure, item] * found[item]
    return figures


@vectorised
def _sum_evidence(weights: Floats, found: Flags, figures: Floats, row: int) -> None:
    """All the figures in one pass. That of close concepts weighs each by its own evidence again."""
    words = concepts = nearby = long_form = own = close = others = np.float32(0)
    for item in range(len(found)):
        evidence = np.float32(found[item])
        words += weights[0, item] * evidence
        concepts += weights[1, item] * evidence
        nearby += weights[2, item] * evidence
        long_form += weights[3, item] * evidence
        own += weights[4, item] * evidence
        close += weights[1, item] * evidence * evidence
        others += weights[6, item] * evidence
    for figure, total in enumerate(
        (words, concepts, nearby, long_form, own, close * np.float32(EVIDENCE_UNIT), others)
    ):
        figures[figure, row] = total


@inlined
def _weigh(passages: Passages, places: Places, mention: int, first_concept: int, weights: Floats) -> None:
    passage, first, stop = places.passage[mention], places.first[mention], places.stop[mention]
    base, item_stop = passages.item_offsets[passage], passages.item_offsets[passage + 1]
    words, concepts, nearby, long_form, own = weights[0], weights[1], weights[2], weights[3], weights[4]
    context_weights(passages, places, mention, words)
    scale = np.float32(EVIDENCE_UNIT / np.sqrt(item_stop - base + _SIZE_OFFSET))
    features, others = passages.feature[base:item_stop], weights[6]
    for item in range(len(features)):
        is_concept, weight = np.float32(features[item] >= first_concept), words[item] * scale
        concepts[item], words[item] = weight * is_concept, weight - weight * is_concept
    for row in (nearby, long_form, own, others):
        for item in range(len(features)):
            row[item] = 0
    _by_distance(passages, passage, first, stop, words, nearby)
    if places.asked[mention]:
        uses = np.zeros(MOST_USES, np.int64)
        start, end = passages.token_offsets[passage], passages.token_offsets[passage + 1]
        for use in uses[1 : find_uses(passages.token_item, passages.weight, start, end, first, stop, uses)]:
            _by_distance(passages, passage, use, use + stop - first, words, others)
    _spread(passages, places.long_first[mention], places.long_stop[mention], base, item_stop, long_form)
    _spread(passages, first, stop, base, item_stop, own)


@inlined
def _by_distance(passages: Passages, passage: int, first: int, stop: int, words: Floats, nearby: Floats) -> None:
    base, token_item = passages.item_offsets[passage], passages.token_item
    for step, start, end in (
        (-1, first - 1, max(first - NEARBY_TOKENS, passages.token_offsets[passage]) - 1),
        (1, stop, min(stop + NEARBY_TOKENS, passages.token_offsets[passage + 1])),
    ):
        distance = 0
        for token in range(start, end, step):
            item = token_item[np.uint64(token)]
            distance += item >= -1
            # Tokens with no item land in the last place, which is spare.
            at = np.uint64(min(np.uint64(item - base), np.uint64(len(nearby) - 1)))
            weight = np.float32(EVIDENCE_UNIT) / np.float32(max(distance, 1))
            nearby[at] = max(nearby[at], weight * np.float32(words[at] > 0))


@inlined
def _spread(passages: Passages, first: int, stop: int, base: int, item_stop: int, weights: Floats) -> None:
    """Weights that give the mean evidence of some tokens."""
    for token in range(first, stop):
        if base <= passages.token_item[token] < item_stop:
            weights[passages.token_item[token] - base] += EVIDENCE_UNIT / (stop - first)
