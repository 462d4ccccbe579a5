"""The edges that lead from a sense to the concept that gave it evidence."""

from functools import lru_cache

import msgspec
import numpy as np

from wsd.arrays.ragged import members
from wsd.knowledge.profiles import Walker
from wsd.snapshot import Snapshot


class Step(msgspec.Struct, frozen=True):
    concept: str
    name: str
    #: The edge by which this concept was reached; None for the first.
    relation: str | None = None
    #: Whether that edge points this way. A PAR edge points to the parent.
    forward: bool = True


def step_to(snapshot: Snapshot, row: int, relation: str | None = None, forward: bool = True) -> Step:
    return Step(snapshot.concepts.id.at(row), snapshot.concepts.name.at(row), relation, forward)


def route_through(snapshot: Snapshot, first: int, ancestor: int, second: int) -> list[Step]:
    """Up from `first` to a common ancestor, and down to `second`, by the fewest steps."""
    rise, fall = _climb(snapshot, first, ancestor), _climb(snapshot, second, ancestor)
    return [
        step_to(snapshot, first),
        *(step_to(snapshot, row, "PAR") for row in rise[1:]),
        *(step_to(snapshot, row, "PAR", forward=False) for row in fall[-2::-1]),
    ]


def turning_point(snapshot: Snapshot, first: int, second: int) -> int:
    """Where the shortest path turns: the deepest such ancestor, as in Cypher."""
    above_first, above_second = _steps_up(snapshot, first), _steps_up(snapshot, second)
    rank = snapshot.specificity["max_depth"].rank
    common = above_first.keys() & above_second.keys()
    return min(common, key=lambda row: (above_first[row] + above_second[row], rank[row]))


def _steps_up(snapshot: Snapshot, row: int) -> dict[int, int]:
    offsets, concepts, steps = snapshot.ancestors
    own = np.s_[offsets[row] : offsets[row + 1]]
    return dict(zip(concepts[own].tolist(), steps[own].tolist(), strict=True))


def _climb(snapshot: Snapshot, row: int, ancestor: int) -> list[int]:
    climb = [row]
    while climb[-1] != ancestor:
        above = _steps_up(snapshot, climb[-1])
        del above[climb[-1]]
        nearer = (parent for parent in above if ancestor in _steps_up(snapshot, parent))
        climb.append(min(nearer, key=lambda parent: (above[parent], _steps_up(snapshot, parent)[ancestor])))
    return climb


class WalkRoutes:
    """Retraces how a walk from a sense came to its evidence."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.links = snapshot, snapshot.knowledge.links
        self._visits = lru_cache(256)(Walker(snapshot.knowledge).visits)

    def source_of(self, sense: int, stem: int) -> int:
        """The concept whose wording did the most to bring a stem into the sense's profile."""
        wording, (visited, chance) = self.snapshot.knowledge.wording, self._visits(sense)
        visit, place = members(wording.offsets, visited)
        using = wording.stem[place] == stem
        return int(visited[visit[using][np.argmax(chance[visit[using]] * wording.share[place[using]])]])

    def route(self, sense: int, concept: int) -> list[Step]:
        """Back from `concept`, each time to the neighbour that the walk was likeliest to have come from."""
        visited, chance = self._visits(sense)
        backwards = []
        while concept != sense:
            own = np.arange(self.links.offsets[concept], self.links.offsets[concept + 1])
            # Concepts are listed as the walk first met them, so an earlier one is no further from the sense.
            earlier = visited[: np.flatnonzero(visited == concept)[0]]
            _, link, visit = np.intersect1d(self.links.concept[own], earlier, return_indices=True)
            spread = self.links.offsets[earlier[visit] + 1] - self.links.offsets[earlier[visit]]
            best = own[link[np.argmax(chance[visit] / spread + (visit == 0))]]
            kind = int(self.links.kind[best])
            backwards.append(step_to(self.snapshot, concept, self.links.types.at(kind // 2), forward=bool(kind % 2)))
            concept = int(self.links.concept[best])
        return [step_to(self.snapshot, sense), *reversed(backwards)]
