"""A concept's profile: the words and concepts that a short random walk from it meets unusually often."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints, compiled, inlined
from wsd.arrays.ragged import offsets_of
from wsd.knowledge import Knowledge, Links, Profiles, Wording

# Set on MSH-WSD's tuning words.
RESTART = 0.15
STEPS = 4
#: A feature's evidence is log(1 + its chance in the walk / (SMOOTHING * its chance anywhere)).
SMOOTHING = 7.0
KEPT_STEMS = 550
KEPT_CONCEPTS = 900

#: The evidence that one unit of a packed profile stands for.
EVIDENCE_UNIT = 1 / 24
STORED_PROFILES = 32_000

# A walk does not split into shares smaller than this, which bounds its cost at a hub.
_SMALLEST_SHARE = 1e-5
_SMALLEST_READ = 3e-5
_MOST_VISITS = int(STEPS / _SMALLEST_SHARE) + 1
_CACHED_PROFILES = 30_000

Packed = NDArray[np.uint32]


class Walker:
    """Walks, with scratch arrays that are all zero between walks. One thread may use it."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        concepts, stems = len(knowledge.links.offsets) - 1, len(knowledge.stems.keys)
        self._masses = np.zeros((2, concepts), np.float32)
        self._stem_mass, self._stem_list = np.zeros(stems, np.float32), np.zeros(stems + 1, np.int32)
        self._lists = np.zeros((2, _MOST_VISITS), np.int32)

    def visits(self, concept: int) -> tuple[Ints, Floats]:
        """The concepts that a walk from `concept` reaches, and its chance of being at each."""
        return _walk(self.knowledge.links, concept, self._masses, self._lists)

    def profile(self, concept: int) -> tuple[Packed, float]:
        known, (visited, chance) = self.knowledge, self.visits(concept)
        stems, share = _stems_met(known.wording, visited, chance, self._stem_mass, self._stem_list)
        words = _strongest(stems, share, known.background, KEPT_STEMS)
        concepts = _strongest(visited + np.int32(len(known.stems.keys)), chance, known.background, KEPT_CONCEPTS)
        baseline = np.exp(-known.rarity[words >> 8]) @ (words & 255) * EVIDENCE_UNIT
        return np.concatenate([words, concepts]), float(baseline)


def stored_profiles(knowledge: Knowledge) -> Profiles:
    def walk_from(concepts: Ints) -> list[tuple[Packed, float]]:
        return list(map(Walker(knowledge).profile, concepts.tolist()))

    chosen = knowledge.links.best_connected(STORED_PROFILES)
    with ThreadPoolExecutor(2) as threads:
        profiles = [profile for part in threads.map(walk_from, np.array_split(chosen, 2)) for profile in part]
    packed, baselines = zip(*profiles, strict=True)
    size = len(knowledge.links.offsets) - 1
    lengths, baseline = np.zeros(size, np.int64), np.zeros(size, np.float32)
    lengths[chosen], baseline[chosen] = list(map(len, packed)), baselines
    return Profiles(offsets_of(lengths), np.concatenate(packed), baseline)


class Runs(NamedTuple):
    """Where some concepts' profiles are. Places past the end of `stored` are in `fresh`."""

    stored: Packed
    fresh: Packed
    start: Ints
    stop: Ints
    baseline: Floats


@inlined
def profile_at(runs: Runs, place: int) -> Packed:
    start, stop, stored = runs.start[place], runs.stop[place], len(runs.stored)
    return runs.fresh[start - stored : stop - stored] if start >= stored else runs.stored[start:stop]


class ProfileCache:
    """Stored profiles, and the others computed when they are first needed."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.stored = knowledge.profiles
        self.walker = Walker(knowledge)
        self._computed = lru_cache(_CACHED_PROFILES)(self.walker.profile)

    def runs(self, concepts: Ints) -> Runs:
        offsets, packed, baseline = self.stored
        start, stop, baseline = offsets[concepts], offsets[concepts + 1], baseline[concepts]
        lacking = np.flatnonzero(start == stop)
        distinct, places = np.unique(concepts[lacking], return_inverse=True)
        computed = [self._computed(concept) for concept in distinct.tolist()]
        fresh = [profile for profile, _ in computed]
        bounds = len(packed) + offsets_of(list(map(len, fresh)))
        start[lacking], stop[lacking] = bounds[places], bounds[places + 1]
        baseline[lacking] = np.array([value for _, value in computed], np.float32)[places]
        return Runs(packed, np.concatenate([np.zeros(0, np.uint32), *fresh]), start, stop, baseline)


@compiled
def _walk(links: Links, start: int, masses: Floats, lists: Ints) -> tuple[Ints, Floats]:
    total, arriving, visited, reached = masses[0], masses[1], lists[0], lists[1]
    total[start], visited[0], visits = RESTART, start, 1
    frontier, weights = visited[:1].copy(), np.ones(1, np.float32)
    for _ in range(STEPS):
        count = 0
        for i in range(len(frontier)):
            first, stop = links.offsets[frontier[i]], links.offsets[frontier[i] + 1]
            if weights[i] >= _SMALLEST_SHARE * (stop - first):
                for link in range(first, stop):
                    concept = links.concept[link]
                    if arriving[concept] == 0:
                        reached[count] = concept
                        count += 1
                    arriving[concept] += (1 - RESTART) * weights[i] * links.chance[link]
        frontier, weights = reached[:count].copy(), np.empty(count, np.float32)
        for i in range(count):
            concept = frontier[i]
            weights[i], arriving[concept] = arriving[concept], 0
            if total[concept] == 0:
                visited[visits] = concept
                visits += 1
            total[concept] += RESTART * weights[i]
    chance = np.empty(visits, np.float32)
    for i in range(visits):
        chance[i] = total[visited[i]] / (1 - (1 - RESTART) ** (STEPS + 1))
        total[visited[i]] = 0
    return visited[:visits].copy(), chance


@compiled
def _stems_met(wording: Wording, visited: Ints, chance: Floats, mass: Floats, met: Ints) -> tuple[Ints, Floats]:
    count = 0
    for i in range(len(visited)):
        if chance[i] >= _SMALLEST_READ:
            for at in range(wording.offsets[visited[i]], wording.offsets[visited[i] + 1]):
                stem = wording.stem[at]
                met[count] = stem
                count += mass[stem] == 0
                mass[stem] += chance[i] * wording.share[at]
    share = np.empty(count, np.float32)
    for i in range(count):
        share[i], mass[met[i]] = mass[met[i]], 0
    return met[:count].copy(), share


@compiled
def _strongest(features: Ints, chance: Floats, background: Floats, most: int) -> Packed:
    """About `most` features: those that are both likely to be seen and telling when they are."""
    lift, worth = np.empty(len(features), np.float32), np.empty(len(features), np.float32)
    for i in range(len(features)):
        lift[i] = chance[i] / (SMOOTHING * background[features[i]])
        worth[i] = chance[i] * (lift[i] / (lift[i] + 3)) ** 2
    # The upper bits of a positive float are in the order of its size, so counting them finds the cut-off.
    level, counts = worth.view(np.uint32), np.zeros(2**11, np.int32)
    for i in range(len(features)):
        counts[level[i] >> 20] += 1
    cut, kept = len(counts), 0
    while cut > 0 and kept < most:
        cut -= 1
        kept += counts[cut]
    packed = np.empty(kept, np.uint32)
    kept = 0
    for i in range(len(features)):
        if level[i] >> 20 >= cut:
            packed[kept] = features[i] << 8 | min(255, int(np.log1p(lift[i]) / EVIDENCE_UNIT + 0.5))
            kept += 1
    return packed
