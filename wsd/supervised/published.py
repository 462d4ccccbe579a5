"""The three learners of Stevenson et al. (2008), over binary features that are chosen from the training examples."""

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from wsd.arrays import Bools, Floats, Ints
from wsd.supervised.classifier import Classifier, Scores
from wsd.supervised.examples import Examples
from wsd.supervised.features import HALF_BITS, Kind, kinds_of

#: The paper's: a concept counts where an abstract holds it more often than this.
CONCEPT_USES = 3
#: Log-likelihood at p = 0.01.
SALIENT = 6.635
# Set on MSH-WSD's tuning words and on NLM-WSD's words outside Joshi's 28.
LEAST_EXAMPLES = 2
SVM_COST = 0.1
NB_SMOOTHING = 0.3
# These turn a margin, a log-likelihood and a cosine into rough log-odds.
_SHARPNESS = {"svm": 3.0, "nb": 0.2, "vsm": 2.0}


def fit(learner: str, examples: Examples, labels: Ints) -> Classifier:
    senses, present = examples.leaning.shape[1], _present(examples)
    chosen = np.flatnonzero(_chosen(examples, present))
    features = sparse.hstack([present[:, chosen], _favourite(examples)], "csr")
    weights, bias = np.zeros((features.shape[1], senses)), np.full(senses, -1e3)
    seen, labels = np.unique(labels, return_inverse=True)
    weights[:, seen], bias[seen] = _LEARNERS[learner](features, labels) if len(seen) > 1 else (0, 0)
    weights, bias = weights * _SHARPNESS[learner], bias * _SHARPNESS[learner]
    by_key, by_favourite = weights[: len(chosen)], weights[len(chosen) :]
    return Classifier(examples.keys[chosen], by_key, np.zeros(len(chosen)), np.zeros(by_key.shape), by_favourite, bias)


def score(classifier: Classifier, examples: Examples) -> Scores:
    others = {
        "default method": _favourite(examples) @ classifier.dense_weights,
        "usual sense in training": np.tile(classifier.bias, (len(examples.fit), 1)),
    }
    return Scores([(_present(examples), classifier.at(examples.keys, classifier.weights))], others)


def _svm(features: sparse.csr_array, labels: Ints) -> tuple[Floats, Floats]:
    from sklearn.svm import LinearSVC

    narrow = features.data, features.indices.astype(np.int32), features.indptr.astype(np.int32)
    fitted = LinearSVC(C=SVM_COST, class_weight="balanced", tol=0.01, max_iter=10_000, random_state=0)
    fitted.fit(sparse.csr_array(narrow, features.shape), labels)
    sides = np.array([-1, 1]) if len(fitted.classes_) == 2 else 1
    return fitted.coef_.T * sides, fitted.intercept_ * sides


def naive_bayes(features: sparse.csr_array, labels: Ints) -> tuple[Floats, Floats]:
    from sklearn.naive_bayes import MultinomialNB

    fitted = MultinomialNB(alpha=NB_SMOOTHING).fit(features, labels)
    return (fitted.feature_log_prob_ - fitted.feature_log_prob_.mean(axis=0)).T, fitted.class_log_prior_


def _centroids(features: sparse.csr_array, labels: Ints) -> tuple[Floats, Floats]:
    """The example's own length is the same for every sense, so it is left out of the cosine."""
    sums = features.T @ np.eye(labels.max() + 1)[labels]
    return sums / np.linalg.norm(sums, axis=0).clip(1e-9), np.zeros(sums.shape[1])


_LEARNERS = {"svm": _svm, "nb": naive_bayes, "vsm": _centroids}


def _present(examples: Examples) -> sparse.csr_array:
    present, kind = examples.counts.copy(), kinds_of(examples.keys)[examples.counts.indices]
    present.data[:] = (present.data > CONCEPT_USES * (kind == Kind.CONCEPT)) & (kind < Kind.OUTLINE)
    present.eliminate_zeros()
    return present


def _favourite(examples: Examples) -> sparse.csr_array:
    return sparse.csr_array(examples.leaning > 0, dtype=np.float32)


def _chosen(examples: Examples, present: sparse.csr_array) -> Bools:
    kind = kinds_of(examples.keys)
    chosen = present.sum(axis=0) >= np.where(np.isin(kind, (Kind.UNIGRAM, Kind.BIGRAM)), LEAST_EXAMPLES, 1)
    bigrams = np.flatnonzero(kind == Kind.BIGRAM)
    halves = examples.keys[bigrams] >> np.uint64(4)
    left, right = halves >> HALF_BITS, halves & (np.uint64(1) << HALF_BITS) - np.uint64(1)
    chosen[bigrams] &= log_likelihood(left, right, examples.counts.sum(axis=0)[bigrams].astype(float)) > SALIENT
    return chosen


def log_likelihood(left: np.ndarray, right: np.ndarray, joint: Floats) -> Floats:
    """Dunning's G² for each pair of words, from the counts of all the pairs."""
    rows, columns = (
        np.bincount(at, joint)[at] for at in (np.unique(it, return_inverse=True)[1] for it in (left, right))
    )
    total = joint.sum()
    cells = (joint, rows - joint, columns - joint, total - rows - columns + joint, total)
    margins = (rows, total - rows, columns, total - columns)
    observed, expected = (
        np.sum(np.broadcast_arrays(*(xlogy(it, it) for it in some)), axis=0) for some in (cells, margins)
    )
    return 2 * (observed - expected)
