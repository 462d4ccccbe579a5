"""The default learner: ridge regression on what the default method leaves unexplained.

With a handful of examples the default method's leaning decides, and with more the examples do.
"""

import numpy as np
from scipy import linalg, sparse

from wsd.arrays import Floats, Ints
from wsd.arrays.ragged import owners_of
from wsd.snapshot import Snapshot
from wsd.supervised.classifier import Classifier, Scores
from wsd.supervised.examples import Examples, topic_vectors
from wsd.supervised.features import TOPICS, Kind, kinds_of

# All set on MSH-WSD's tuning words and on NLM-WSD's words outside Joshi's 28.
#: Each kind of feature is scaled to this squared length.
SHARES = {
    Kind.FORM: 0.2,
    Kind.FORMS: 0.02,
    Kind.LEMMAS: 0.04,
    Kind.CLASSES: 0.03,
    Kind.NEAREST: 0.02,
    Kind.SYNTAX: 0.04,
    Kind.WINDOW: 0.04,
    Kind.ANY_USE: 0.2,
    Kind.UNIGRAM: 0.65,
    Kind.BIGRAM: 0.04,
    Kind.CONCEPT: 0.02,
    Kind.HEADING: 0.3,  # Not tuned: neither set has headings that may be used.
    Kind.ANCESTOR: 0.2,
    Kind.OUTLINE: 0.03,
    Kind.TOPIC: 0.2,
    Kind.NEAR_TOPIC: 0.2,
}
TELLING_SHARE, KNOWLEDGE_SHARE, MENTION_VECTOR_SHARE, SENTENCE_VECTOR_SHARE = 0.5, 0.01, 1.5, 0.4
TELLING_KINDS = (Kind.ANY_USE, Kind.UNIGRAM, Kind.BIGRAM, Kind.CONCEPT, Kind.HEADING, Kind.OUTLINE)
RIDGE = 0.55
#: A sense's examples count in proportion to its rarity to this power.
BALANCE = 0.7
#: The default method's say with many examples, and what is added to it with one example a sense.
LEAST_TRUST, FURTHER_TRUST = 0.2, 0.6
#: With this many examples, how well a feature tells senses apart is half believed.
HALF_TELLING = 20
#: From the regression's 0 to 1 to log-odds. Few examples are shrunk the most, so they are scaled up the most.
SHARPNESS, FURTHER_SHARPNESS, HALF_SHARPENED = 5.0, 2.5, 50
_SMOOTHING = 1.0
# The cost is cubic, so more examples than this are learnt in parts, whose weights are averaged.
_MOST_EXAMPLES = 3_000


def fit(examples: Examples, labels: Ints) -> Classifier:
    count, senses = examples.leaning.shape
    wanted, sizes = np.eye(senses)[labels], np.bincount(labels, minlength=senses)
    trust = LEAST_TRUST + FURTHER_TRUST * senses / count
    importance = sizes[labels] ** -BALANCE / np.mean(sizes[labels] ** -BALANCE)
    telling = _telling(examples, wanted)
    plain, scaled, dense = _plain(examples), _scaled(examples, telling), _dense(examples)
    belief = TELLING_SHARE * count / (count + HALF_TELLING)
    is_topic = np.isin(kinds_of(examples.keys), TOPICS)
    words = sparse.hstack([plain[:, np.flatnonzero(~is_topic)], scaled * belief**0.5], "csr")
    vectors = np.hstack([dense, *(_topic(examples, plain, kind) for kind in TOPICS)])
    duals, parts = np.zeros(wanted.shape), -(-count // _MOST_EXAMPLES)
    for part in range(parts):
        some = np.argsort(labels, kind="stable")[part::parts]
        kernel = (words[some] @ words[some].T).toarray() + vectors[some] @ vectors[some].T + 1
        unexplained = (wanted - trust * examples.leaning)[some]
        duals[some] = linalg.solve(kernel + np.diag(RIDGE / importance[some]), unexplained, assume_a="pos") / parts
    sharpness = SHARPNESS + FURTHER_SHARPNESS * HALF_SHARPENED / (count + HALF_SHARPENED)
    duals *= sharpness
    dense_weights = dense.T @ duals
    dense_weights[:senses] += sharpness * trust * np.eye(senses) / KNOWLEDGE_SHARE**0.5
    seen = np.flatnonzero(np.bincount(examples.counts.indices, minlength=len(telling)))
    weights, telling_weights = (plain.T @ duals)[seen], (scaled.T @ duals)[seen] * belief
    return Classifier(examples.keys[seen], weights, telling[seen], telling_weights, dense_weights, duals.sum(axis=0))


def score(classifier: Classifier, examples: Examples, snapshot: Snapshot) -> Scores:
    """Topics' weights are kept by word, so that a model outlives the vocabulary whose vectors it was trained with."""
    keys, senses = examples.keys, len(classifier.bias)
    weights = classifier.at(keys, classifier.weights)
    for kind in TOPICS:
        trained, present = kinds_of(classifier.keys) == kind, kinds_of(keys) == kind
        direction = topic_vectors(snapshot, classifier.keys[trained]).T @ classifier.weights[trained]
        weights[present] = examples.topics[kind] @ direction
    scaled = _scaled(examples, classifier.at(keys, classifier.telling))
    dense, knowledge = _dense(examples), senses + 1
    others = {
        "default method": dense[:, :knowledge] @ classifier.dense_weights[:knowledge],
        "encoder": dense[:, knowledge:] @ classifier.dense_weights[knowledge:],
        "usual sense in training": np.tile(classifier.bias, (len(dense), 1)),
    }
    return Scores([(_plain(examples), weights), (scaled, classifier.at(keys, classifier.telling_weights))], others)


def _plain(examples: Examples) -> sparse.csr_array:
    plain = examples.values.sqrt()
    row, kind = owners_of(plain.indptr), kinds_of(examples.keys)[plain.indices]
    lengths = np.bincount(row * len(Kind) + kind, plain.data**2, plain.shape[0] * len(Kind)).reshape(-1, len(Kind))
    for topic in TOPICS:
        lengths[:, topic] = (_topic(examples, plain, topic) ** 2).sum(axis=1)
    shares = np.array([SHARES[each] for each in Kind])
    plain.data *= np.sqrt(np.divide(shares, lengths, out=np.zeros(lengths.shape), where=lengths > 0))[row, kind]
    return plain


def _topic(examples: Examples, features: sparse.csr_array, kind: Kind) -> Floats:
    columns = np.flatnonzero(kinds_of(examples.keys) == kind)
    return features[:, columns] @ examples.topics[kind]


def _telling(examples: Examples, wanted: Floats) -> Floats:
    """The spread of a feature's log-count ratios over the senses."""
    uses = examples.counts.sign().T @ wanted
    total = uses.sum(axis=1, keepdims=True)
    telling = np.zeros(len(uses), np.float32)
    repeated = np.flatnonzero((total[:, 0] > 1) & np.isin(kinds_of(examples.keys), TELLING_KINDS))
    uses, total = uses[repeated], total[repeated]
    usual = (uses.sum(axis=0) + 1) / (uses.sum() + uses.shape[1])
    telling[repeated] = np.sqrt(np.log((uses / usual + _SMOOTHING) / (total + _SMOOTHING)) ** 2 @ usual)
    return telling


def _scaled(examples: Examples, telling: Floats) -> sparse.csr_array:
    scaled = examples.counts.sqrt()
    scaled.data *= telling[scaled.indices]
    scaled.eliminate_zeros()
    row = owners_of(scaled.indptr)
    scaled.data /= np.sqrt(np.bincount(row, scaled.data**2))[row]
    return scaled


def _dense(examples: Examples) -> Floats:
    shares = np.repeat([MENTION_VECTOR_SHARE, SENTENCE_VECTOR_SHARE], examples.vectors.shape[1] // 2)
    knowledge = np.column_stack([examples.leaning, examples.fit])
    return np.hstack([knowledge * KNOWLEDGE_SHARE**0.5, examples.vectors * shares**0.5])
