"""Fitting and scoring by the chosen learner."""

from functools import partial

from wsd.arrays import Ints
from wsd.snapshot import Snapshot
from wsd.supervised import published, ridge
from wsd.supervised.classifier import Classifier, Scores
from wsd.supervised.examples import Examples, latent_vectors


def fit(learner: str, examples: Examples, labels: Ints) -> Classifier:
    return ridge.fit(examples, labels) if learner == "ridge" else published.fit(learner, examples, labels)


def score(learner: str, classifier: Classifier, examples: Examples, snapshot: Snapshot) -> Scores:
    if learner == "ridge":
        return ridge.score(classifier, examples, partial(latent_vectors, snapshot))
    return published.score(classifier, examples)
