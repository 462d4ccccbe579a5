"""How well each candidate fits its mention's context. Every figure is a sum over the context's items."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Flags, Floats, Hashes, Ints, compiled, inlined, vectorised
from wsd.knowledge import VECTOR_SCALE, Knowledge
from wsd.knowledge.profiles import EVIDENCE_UNIT, Runs, profile_at
from wsd.methods.walk.passages import Passages

#: What `topical_fit` and `profile_fit` give, in order.
TOPICAL = (
    "topic",
    "named elsewhere",
    "covers long form",
    "words of its terms",
    "usual sense of the word",
    "share of its terms",
    "rest of its terms",
    "its terms go on",
)
PROFILED = (
    "related words",
    "related concepts",
    "words nearby",
    "words of long form",
    "the word itself",
    "close concepts",
    "words near other uses",
)
#: These figures count as log(1 + figure / this): much weak evidence says less than its sum.
SATURATING = {"related words": 0.3, "related concepts": 0.2, "words near other uses": 2.0}

NEARBY_TOKENS = 25
# Evidence grows as the root of a context's size; this keeps a very short one from counting for too much.
_SIZE_OFFSET = 10
# Sums run over whole blocks of this many items, since a remainder is added one at a time.
_LANES = 32
_MOST_USES, _MOST_TERM_WORDS = 12, 512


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
def _context_weights(passages: Passages, places: Places, mention: int, weights: Floats) -> None:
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
def _uses(items: Ints, start: int, end: int, first: int, stop: int, uses: Ints) -> int:
    """Fills `uses` with the tokens where a span's words begin, its own place first, and counts them."""
    uses[0], count = first, 1
    if first < stop and items[first] >= 0:
        for token in range(start, end - (stop - first) + 1):
            if items[token] == items[first] and token != first and count < len(uses):
                same = True
                for step in range(1, stop - first):
                    same &= items[token + step] == items[first + step]
                uses[count] = token
                count += same
    return count


@inlined
def _most_items(passages: Passages) -> int:
    most = 0
    for passage in range(len(passages.item_offsets) - 1):
        most = max(most, passages.item_offsets[passage + 1] - passages.item_offsets[passage])
    return most


@compiled
def topical_fit(known: Knowledge, passages: Passages, places: Places, detail: Detail) -> Floats:
    """The cheap figures: the cosine of latent vectors, and some plain overlaps."""
    figures = np.zeros((len(TOPICAL), len(places.concept)), np.float32)
    features, concepts, first_concept = known.vectors.feature, known.vectors.concept, len(known.stems.keys)
    size, rarity, unit = features.shape[1], known.rarity, np.float32(1 / np.log(len(concepts) + 1))
    # Arrays are taken out of their tuples once, since Numba counts references at each use.
    (worded, stems, shares, in_term), item_feature, item_weight = known.wording, passages.feature, passages.weight
    term_rows = np.zeros(_MOST_TERM_WORDS, np.int64)
    whole, topic, own = np.zeros(size, np.float32), np.zeros(size, np.float32), np.zeros(size, np.float32)
    weights, named = np.zeros(_most_items(passages), np.float32), np.zeros(len(features), np.int32)
    beside, uses, summed = np.zeros(len(weights) + 1, np.int64), np.zeros(_MOST_USES, np.int64), -1
    for mention in range(len(places.first)):
        passage = places.passage[mention]
        base, stop = passages.item_offsets[passage], passages.item_offsets[passage + 1]
        if passage != summed:
            whole[:], summed = 0, passage
            for item in range(base, stop):
                feature = item_feature[item]
                _add(whole, features[feature], item_weight[item] * rarity[feature])
                named[feature] = item + 1
        _context_weights(passages, places, mention, weights)
        for dimension in range(size):
            topic[dimension] = whole[dimension]
            own[dimension] = 0
        for item in range(base, stop):
            if weights[item - base] == 0:
                feature = item_feature[item]
                _add(own, features[feature], rarity[feature] * (feature < first_concept))
                _add(topic, features[feature], -item_weight[item] * rarity[feature])
        # The constant keeps a context of next to nothing from pointing anywhere.
        scale = 1 / (VECTOR_SCALE * np.sqrt(_dot(topic, topic) + (4.0 * VECTOR_SCALE) ** 2))
        own_scale = 1 / (VECTOR_SCALE * np.sqrt(_dot(own, own) + 1))
        first, last = places.first[mention], places.stop[mention]
        start, end = passages.token_offsets[passage], passages.token_offsets[passage + 1]
        for use in uses[: _uses(passages.token_item, start, end, first, last, uses)]:
            for token in (use - 1, use + last - first):
                if start <= token < end:
                    beside[max(passages.token_item[token] - base, -1)] = mention + 1
        for row in range(places.offsets[mention], places.offsets[mention + 1]):
            concept = places.concept[row]
            figures[4, row] = _dot(own, concepts[concept]) * own_scale
            figures[0, row] = _dot(topic, concepts[concept]) * scale
            item = named[first_concept + concept] - 1
            figures[1, row] = item >= base and weights[item - base] > 0
            total = in_span = in_context = rarest = np.float32(0)
            goes_on, count = False, 0
            # Picking the words of its terms first spares a branch that cannot be predicted.
            for at in range(worded[concept], worded[concept + 1]):
                term_rows[count] = at
                count += in_term[at] & (count < _MOST_TERM_WORDS - 1)
            for number in range(count):
                stem = stems[term_rows[number]]
                # Squared, so that the words of the name outweigh those of many synonyms.
                item, worth = named[stem] - 1 - base, shares[term_rows[number]] ** 2 * rarity[stem]
                total += worth
                if item >= 0 and weights[item] > 0:
                    in_context += worth
                    rarest = max(rarest, rarity[stem])
                    goes_on |= beside[item] == mention + 1
                elif item >= 0:
                    in_span += worth
            figures[3, row], figures[7, row] = rarest * unit, goes_on
            figures[5, row] = in_span / (total + 1e-12)
            figures[6, row] = np.minimum(in_context / (abs(total - in_span) + 1e-12), 1)
            if places.long_stop[mention]:
                figures[2, row] = _share_in_terms(
                    known, passages, places.long_first[mention], places.long_stop[mention], concept
                )
            if len(detail.start):
                for item in range(base, stop):
                    feature = item_feature[item]
                    alike = _dot(features[feature].astype(np.float32), concepts[concept]) * rarity[feature]
                    detail.parts[0, detail.start[row] + item - base] = weights[item - base] * alike * scale
    return figures


@compiled
def profile_fit(
    passages: Passages, places: Places, runs: Runs, first_concept: int, slots: NDArray[np.uint16], detail: Detail
) -> Floats:
    """The evidence in each candidate's profile, under each weighting of the context. `slots` is all zero."""
    figures = np.zeros((len(PROFILED), len(places.concept)), np.float32)
    most = _most_items(passages) + _LANES
    weights, evidence = np.zeros((len(PROFILED), most), np.float32), np.zeros((0, most + 1), np.uint8)
    seen = np.zeros(len(slots) - first_concept, np.int32)
    mention, explained = 0, len(detail.start) > 0
    while mention < len(places.first):
        passage, last = places.passage[mention], mention
        while last < len(places.first) and places.passage[last] == passage:
            last += 1
        base, stop = passages.item_offsets[passage], passages.item_offsets[passage + 1]
        first_row, items = places.offsets[mention], stop - base
        width = -(-items // _LANES) * _LANES
        if places.offsets[last] - first_row > len(evidence):
            evidence = np.zeros((2 * (places.offsets[last] - first_row), most + 1), np.uint8)
        for item in range(base, stop):
            slots[passages.feature[item]] = item - base + 1
        while mention < last:
            _weigh(passages, places, mention, first_concept, weights)
            for row in range(places.offsets[mention], places.offsets[mention + 1]):
                # Each concept's profile is read once a passage.
                if seen[places.concept[row]] <= first_row:
                    seen[places.concept[row]] = row + 1
                    _read_profile(runs, row, slots, evidence[row - first_row, : width + 1])
                found = evidence[seen[places.concept[row]] - 1 - first_row, 1 : width + 1]
                _sum_evidence(weights, found, figures, row)
                if explained:
                    for item in range(items):
                        weights[5, item] = weights[1, item] * found[item] * EVIDENCE_UNIT
                        for figure in range(len(PROFILED)):
                            detail.parts[figure, detail.start[row] + item] = weights[figure, item] * found[item]
            mention += 1
        for item in range(base, stop):
            slots[passages.feature[item]] = 0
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
def _read_profile(runs: Runs, row: int, slots: NDArray[np.uint16], evidence: Flags) -> None:
    """Features that the passage lacks all land in place 0, which spares a branch."""
    evidence[:] = 0
    packed = profile_at(runs, row)
    for at in range(np.uint64(len(packed))):
        evidence[np.uint16(slots[np.uint32(packed[at] >> 8)])] = packed[at] & 255


@inlined
def _weigh(passages: Passages, places: Places, mention: int, first_concept: int, weights: Floats) -> None:
    passage, first, stop = places.passage[mention], places.first[mention], places.stop[mention]
    base, item_stop = passages.item_offsets[passage], passages.item_offsets[passage + 1]
    words, concepts, nearby, long_form, own = weights[0], weights[1], weights[2], weights[3], weights[4]
    _context_weights(passages, places, mention, words)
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
        uses = np.zeros(_MOST_USES, np.int64)
        start, end = passages.token_offsets[passage], passages.token_offsets[passage + 1]
        for use in uses[1 : _uses(passages.token_item, start, end, first, stop, uses)]:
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


@inlined
def _share_in_terms(known: Knowledge, passages: Passages, first: int, stop: int, concept: int) -> float:
    """The share of some tokens' content words that the concept's terms hold."""
    wording, words, held = known.wording, 0, 0
    for token in range(first, stop):
        item = passages.token_item[token]
        words += item >= -1
        if item >= 0:
            for at in range(wording.offsets[concept], wording.offsets[concept + 1]):
                held += wording.stem[at] == passages.feature[item] and wording.in_term[at]
    return held / max(words, 1)


@compiled
def cosines(vectors: NDArray[np.int8], firsts: Ints, seconds: Ints) -> Floats:
    found = np.empty(len(firsts), np.float32)
    for i in range(len(firsts)):
        found[i] = _dot(vectors[firsts[i]], vectors[seconds[i]]) / VECTOR_SCALE**2
    return found


@vectorised
def _dot(some: NDArray[Any], others: NDArray[Any]) -> np.float32:
    total = np.float32(0)
    for i in range(len(some)):
        total += np.float32(some[i]) * np.float32(others[i])
    return total


@vectorised
def _add(total: Floats, vector: NDArray[np.int8], weight: float) -> None:
    for i in range(len(total)):
        total[i] += np.float32(weight) * np.float32(vector[i])
