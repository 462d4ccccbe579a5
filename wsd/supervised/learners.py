"""Fitting and scoring by the chosen learner."""

from wsd.arrays import Ints
from wsd.snapshot import Snapshot
from wsd.supervised import published, ridge
from wsd.supervised.classifier import Classifier, Scores
from wsd.supervised.examples import Examples


def fit(learner: str, examples: Examples, labels: Ints) -> Classifier:
    return ridge.fit(examples, labels) if learner == "ridge" else published.fit(learner, examples, labels)


def score(learner: str, classifier: Classifier, examples: Examples, snapshot: Snapshot) -> Scores:
    if learner == "ridge":
        return ridge.score(classifier, examples, snapshot)
    return published.score(classifier, examples)
