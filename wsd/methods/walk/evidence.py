"""A score of the default method, taken apart into what each word, concept and other feature gave."""

from collections import defaultdict

import numpy as np

from wsd.arrays import Floats, stacked
from wsd.arrays.ragged import offsets_of, owners_of, spans
from wsd.knowledge.profiles import ProfileCache
from wsd.methods import RELATED_CONCEPT, RELATED_WORD, Evidence, wordless_evidence
from wsd.methods.walk.contest import Contest, Finalists
from wsd.methods.walk.context import Detail
from wsd.methods.walk.model import OF_THE_WORD, Linear
from wsd.methods.walk.profile_fit import PROFILED, profile_fit
from wsd.methods.walk.topic_fit import topical_fit

_FROM_CONTEXT = {"topic", "topic of a short text", "similar terms", *PROFILED}


def walk_evidence(
    contest: Contest, finalists: Finalists, choice: Linear, profiles: ProfileCache, pull: Floats
) -> Evidence:
    features = finalists.features
    weights = {name: cells[features.cell] for name, cells in choice.weights.items()}
    parts = [_from_items(contest, finalists, weights, profiles), wordless_evidence("other uses of the word", pull)]
    if similar := finalists.similarity:
        parts.append(similar._replace(contribution=similar.contribution * weights["similar terms"][similar.candidate]))
    totals: dict[str, Floats] = defaultdict(lambda: np.zeros(len(pull)))
    for name, values in features.columns():
        if name not in _FROM_CONTEXT:
            totals["form of the word" if name in OF_THE_WORD and name != "prior" else name] += weights[name] * values
    parts += [wordless_evidence(kind, total) for kind, total in totals.items()]
    return stacked(parts)


def _from_items(contest: Contest, finalists: Finalists, weights: dict[str, Floats], profiles: ProfileCache) -> Evidence:
    passages, places = contest.passages, finalists.places
    passage = places.passage[owners_of(places.offsets)]
    first_item, item_stop = passages.item_offsets[passage], passages.item_offsets[passage + 1]
    candidate, item = spans(first_item, item_stop)
    start = offsets_of(item_stop - first_item)
    topical, profiled = (Detail(start, np.zeros((size, len(item)), np.float32)) for size in (1, len(PROFILED)))
    topical_fit(contest.known, passages, places, topical)
    sums = profile_fit(contest.known, passages, places, profiles.runs(places.concept), profiled)
    of_topic = weights["topic"] + weights["topic of a short text"] * contest.brevity[passage]
    contribution = of_topic[candidate] * topical.parts[0]
    for name, parts, total in zip(PROFILED, profiled.parts, sums, strict=True):
        # A figure that saturates is shared out in proportion.
        contribution += (weights[name] * finalists.features.values[name] / total.clip(1e-9))[candidate] * parts
    concept = passages.feature[item] - len(contest.known.stems.keys)
    kinds = np.array(["topic", RELATED_WORD, RELATED_CONCEPT], object)[
        profiled.parts.any(axis=0) * (1 + (concept >= 0))
    ]
    undefined = np.full(len(item), np.nan)
    words = passages.first[item], passages.stop[item]
    evidence = Evidence(candidate, kinds, *words, concept.clip(-1), undefined, undefined, contribution)
    return Evidence._make(column[contribution != 0] for column in evidence)
