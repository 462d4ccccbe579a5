"""How well each candidate fits its context, by the figures that are cheap enough for the whole field."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints, compiled, inlined, vectorised
from wsd.knowledge import VECTOR_SCALE, Knowledge
from wsd.methods.walk.context import MOST_USES, Detail, Places, context_weights, find_uses, most_items
from wsd.methods.walk.passages import Passages

#: What `topical_fit` gives, in order.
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
_MOST_TERM_WORDS = 512


@compiled
def topical_fit(known: Knowledge, passages: Passages, places: Places, detail: Detail) -> Floats:
    """The cheap figures: the cosine of latent vectors, and some plain overlaps."""
    figures = np.zeros((len(TOPICAL), len(places.concept)), np.float32)
    features, concepts, first_concept = known.vectors.feature, known.vectors.concept, len(known.stems.keys)
    size, rarity, unit = features.shape[1], known.rarity, np.float32(1 / np.log(len(concepts) + 1))
    # Arrays are taken out of their tuples once, since Numba counts references at each use.
    item_feature, item_weight = passages.feature, passages.weight
    term_offsets, term_stem, term_worth, term_run = _words_of_terms(known, places.concept)
    whole, topic, own = np.zeros(size, np.float32), np.zeros(size, np.float32), np.zeros(size, np.float32)
    weights, named = np.zeros(most_items(passages), np.float32), np.zeros(len(features), np.int32)
    beside, uses, summed = np.zeros(len(weights) + 1, np.int64), np.zeros(MOST_USES, np.int64), -1
    for mention in range(len(places.first)):
        if places.offsets[mention] == places.offsets[mention + 1]:
            continue
        passage = places.passage[mention]
        base, stop = passages.item_offsets[passage], passages.item_offsets[passage + 1]
        if passage != summed:
            whole[:], summed = 0, passage
            for item in range(base, stop):
                feature = item_feature[item]
                _add(whole, features[feature], item_weight[item] * rarity[feature])
                named[feature] = item + 1
        context_weights(passages, places, mention, weights)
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
        for use in uses[: find_uses(passages.token_item, item_weight, start, end, first, last, uses)]:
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
            goes_on = False
            for at in range(term_offsets[term_run[row]], term_offsets[term_run[row] + 1]):
                stem = term_stem[np.uint64(at)]
                item, worth = named[stem] - 1 - base, term_worth[np.uint64(at)]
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
def _words_of_terms(known: Knowledge, concepts: Ints) -> tuple[Ints, NDArray[np.uint32], Floats, Ints]:
    """Runs of stems and their worth, and each concept's run. A batch asks for the same concept many times."""
    (worded, stems, shares, in_term), rarity = known.wording, known.rarity
    run_of, distinct, runs, size = np.zeros(len(worded), np.int32), np.empty_like(concepts), 0, 1
    for concept in concepts:
        if not run_of[concept]:
            distinct[runs], run_of[concept] = concept, runs + 1
            runs, size = runs + 1, size + worded[concept + 1] - worded[concept]
    offsets, places, count = np.zeros(runs + 1, np.int64), np.empty(size, np.int64), 0
    for run in range(runs):
        for at in range(worded[distinct[run]], worded[distinct[run] + 1]):
            places[count] = at
            count += in_term[at] & (count - offsets[run] < _MOST_TERM_WORDS - 1)
        offsets[run + 1] = count
    stem = stems[places[:count]].astype(np.uint32)
    # Squared, so that the words of the name outweigh those of many synonyms.
    return offsets, stem, shares[places[:count]] ** 2 * rarity[stem], run_of[concepts] - 1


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
def cosines(vectors: NDArray[np.int8], firsts: Ints, others: NDArray[np.int8], seconds: Ints) -> Floats:
    found = np.empty(len(firsts), np.float32)
    for i in range(len(firsts)):
        found[i] = _dot(vectors[firsts[i]], others[seconds[i]]) / VECTOR_SCALE**2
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
