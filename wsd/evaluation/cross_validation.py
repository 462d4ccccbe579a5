"""Seeded cross-validation of a learner, a word at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from cypher.progress import progress
from wsd.arrays import Floats, Ints
from wsd.arrays.ragged import ranks_within
from wsd.documents import Document
from wsd.engines import Engine
from wsd.evaluation.instances import Instance
from wsd.options import Learning
from wsd.snapshot import Snapshot
from wsd.supervised import learners
from wsd.supervised.examples import Examples, Observer, label_rows
from wsd.supervised.lessons import lessons

FOLDS = 10


class Guess(NamedTuple):
    concept: str | None
    confidence: float


def cross_validate(
    engine: Engine, instances: Sequence[Instance], learning: Learning, *, seed: int = 0, examples: int | None = None
) -> list[Guess]:
    """Each instance's answer from a classifier that saw nothing of its fold, and `examples` a sense at most."""
    answers, observer = [Guess(None, 0.0)] * len(instances), Observer(engine, learning)
    # A word's matrices are so small that BLAS's threads cost more than they save.
    with progress("Cross-validating", len(instances)) as advance, threadpool_limits(1, "blas"):
        for lesson in lessons(engine.snapshot, instances):
            random = np.random.default_rng(seed)
            fold = folds([instances[place].document for place in lesson.places], lesson.labels, random)
            seen = observer(lesson.excerpts, label_rows(engine.snapshot, lesson.senses)).examples
            for train, test in _splits(fold, lesson.labels, examples, random):
                chances = _chances(engine.snapshot, learning.learner, seen, lesson.labels, train, test)
                for row, chance in zip(test, chances, strict=True):
                    answers[lesson.places[row]] = Guess(lesson.senses[chance.argmax()], float(chance.max()))
            advance(len(fold))
    return answers


def folds(documents: Sequence[Document], labels: Ints, random: np.random.Generator) -> Ints:
    """Senses are spread evenly. Documents that share an id or a text are one citation, and stay together."""
    numbers: dict[tuple[str, object], int] = {}
    ends = [
        [numbers.setdefault(key, len(numbers)) for key in (("text", it.text), ("id", it.id or (it.text,)))]
        for it in documents
    ]
    text, id = np.array(ends).T
    links = sparse.coo_array((np.ones(len(text)), (text, id)), (len(numbers),) * 2)
    _, first, citation = np.unique(connected_components(links)[1][text], return_index=True, return_inverse=True)
    return np.argsort(np.lexsort((random.random(len(first)), labels[first])))[citation] % FOLDS


def _splits(fold: Ints, labels: Ints, most: int | None, random: np.random.Generator) -> Iterator[tuple[Ints, Ints]]:
    for number in np.unique(fold):
        train = np.flatnonzero(fold != number)
        if most:
            train = train[np.argsort(labels[train], kind="stable")]
            train = train[ranks_within(labels[train], random.random(len(train))) < most]
        if len(train):
            yield train, np.flatnonzero(fold == number)


def _chances(snapshot: Snapshot, learner: str, seen: Examples, labels: Ints, train: Ints, test: Ints) -> Floats:
    classifier = learners.fit(learner, seen.take(train), labels[train])
    scores = learners.score(learner, classifier, seen.take(test), snapshot).total()
    # Training cannot know of a sense that only the test fold has.
    scores[:, np.bincount(labels[train], minlength=scores.shape[1]) == 0] = -np.inf
    return softmax(scores, axis=1)
