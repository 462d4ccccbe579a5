"""Learning from the texts themselves, with no labels.

For each word, ridge regression learns the method's own beliefs from the words around each use. What it
predicts for a use, having been fitted on all the others, is added to that use's scores; and so on, in rounds.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax as softmax_rows

from wsd.arrays import Floats, Hashes, Ints, stacked
from wsd.arrays.keys import hash_texts
from wsd.arrays.ragged import best_of, members, offsets_of, owners_of, run_starts, softmax, spans
from wsd.mentions import Batch
from wsd.methods import NO_EVIDENCE, TIE, UNSURE, Judgement, Verdict, wordless_evidence
from wsd.text.phrases import phrases_at
from wsd.text.stems import content_stems

# Set on MSH-WSD's tuning words: balanced, at nine to one, and with one sense only.
RIDGE = 3.0
STRENGTH = 9.0
#: How much of the collection's own balance of senses is believed.
PRIOR_SHARE = 0.8
ROUNDS = 12
#: Beliefs are raised to this power before they are learnt.
SHARPNESS = 2.0
NEARNESS = 6.0
COLLOCATION_WEIGHT = 2.0
#: Scores after adaptation count the same evidence twice, so confidence is taken from softened ones.
TEMPERATURE = 1.25

CONTEXT_TOKENS = 200
FEWEST_DOCUMENTS = 10
# The cost is cubic, so more documents than this are learnt from in blocks.
MOST_DOCUMENTS = 1_500
_FEATURE_BITS = 22
_LEAST_CHANCE = 1e-6


class _Uses(NamedTuple):
    """The mentions that have a choice to make, in all batches. Rows are their candidates."""

    word: Hashes
    text: Hashes
    features: sparse.csr_array
    offsets: Ints
    concept: Ints
    belief: Floats


def adapted(judged: Iterable[tuple[Batch, Judgement]]) -> Iterator[tuple[Batch, Judgement]]:
    pairs = list(judged)
    if not pairs:
        return
    parts, places = zip(*(_uses(batch, judgement) for batch, judgement in pairs), strict=True)
    word, text, concept, belief = (np.concatenate([part[field] for part in parts]) for field in (0, 1, 4, 5))
    offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))
    uses = _Uses(word, text, sparse.vstack([part.features for part in parts], "csr"), offsets, concept, belief)
    gains = np.zeros(len(concept))
    # By text, so that the result does not depend on the order of the input.
    order = np.lexsort((text, word))
    for same_word in np.split(order, run_starts(word[order])[1:]):
        starts = run_starts(text[same_word])
        if len(starts) >= FEWEST_DOCUMENTS:
            blocks = np.array_split(starts, -(-len(starts) // MOST_DOCUMENTS))
            for block in np.split(same_word, [block[0] for block in blocks[1:]]):
                rows, gain = _learn(uses, block)
                gains[rows] = gain
    bounds = offsets_of([len(rows) for rows in places])
    for (batch, judgement), rows, start in zip(pairs, places, bounds, strict=False):
        gain = np.zeros(len(judgement.verdict.score))
        gain[rows] = gains[start : start + len(rows)]
        yield batch, _revised(judgement, gain)


def _uses(batch: Batch, judgement: Judgement) -> tuple[_Uses, Ints]:
    """Also the places of the uses' candidates in the judgement."""
    mentions, rows = judgement.mentions.take(np.flatnonzero(np.diff(judgement.mentions.senses.offsets) > 1))
    tokens, at, (offsets, concept) = batch.tokens, mentions.spans, mentions.senses
    low, high = tokens.offsets[at.document], tokens.offsets[at.document + 1]
    stems, phrases = content_stems(tokens), phrases_at(tokens, at.first, at.stop)
    use, token = spans(np.maximum(at.first - CONTEXT_TOKENS, low), np.minimum(at.stop + CONTEXT_TOKENS, high))
    distance = np.maximum(at.first[use] - token, token - at.stop[use] + 1)
    keep = (stems[token] > 0) & (distance > 0)
    found = [(use[keep], stems[token[keep]], 1 + NEARNESS / distance[keep])]
    every = np.arange(len(low))
    found.append((every, phrases.written, np.full(len(low), COLLOCATION_WEIGHT)))
    for salt, beside in enumerate((at.first - 2, at.first - 1, at.stop, at.stop + 1), 1):
        inside = every[(beside >= low) & (beside < high)]
        found.append((inside, tokens.key[beside[inside]] + np.uint64(salt), np.full(len(inside), COLLOCATION_WEIGHT)))
    use, hashes, weight = map(np.concatenate, zip(*found, strict=True))
    columns = (hashes & np.uint64(2**_FEATURE_BITS - 1)).astype(np.int32)
    features = sparse.csr_array(
        (weight.astype(np.float32), (use.astype(np.int32), columns)), (len(low), 2**_FEATURE_BITS)
    )
    text = hash_texts(document.text for document in batch.documents)[at.document]
    return _Uses(phrases.key, text, features, offsets, concept, _beliefs(judgement)[rows]), rows


def _beliefs(judgement: Judgement) -> Floats:
    return np.log(judgement.verdict.share + _LEAST_CHANCE)


def _learn(uses: _Uses, block: Ints) -> tuple[Ints, Floats]:
    """The candidates' rows of one word's uses, and what each gains. Uses in one text are learnt as one."""
    _, text = np.unique(uses.text[block], return_inverse=True)
    merge = sparse.csr_array((1 / np.bincount(text)[text], (text, np.arange(len(block)))))
    use, rows = members(uses.offsets, block)
    _, sense = np.unique(uses.concept[rows], return_inverse=True)
    beliefs = np.full((len(block), sense.max() + 1), -np.inf)
    beliefs[use, sense] = uses.belief[rows]
    predict = _leave_one_out(merge @ _narrowed(uses.features[block]))
    gain = np.zeros(beliefs.shape)
    for _ in range(ROUNDS):
        labels = merge @ softmax_rows((beliefs + gain) * SHARPNESS, axis=1)
        balance = (labels.sum(axis=0) + 1) / (len(labels) + labels.shape[1])
        gain = (STRENGTH * predict @ (labels - labels.mean(axis=0)) + PRIOR_SHARE * np.log(balance))[text]
    return rows, gain[use, sense]


def _narrowed(features: sparse.csr_array) -> sparse.csr_array:
    used, columns = np.unique(features.indices, return_inverse=True)
    return sparse.csr_array((features.data, columns, features.indptr), (features.shape[0], len(used)))


def _leave_one_out(features: sparse.csr_array) -> Floats:
    """The matrix that gives each text's prediction from the labels of all the others."""
    size, texts_with = features.shape[0], np.bincount(features.indices)
    features.data = np.sqrt(features.data) * (
        np.log(size / texts_with[features.indices]) * (texts_with[features.indices] > 1)
    )
    kernel = (features @ features.T).toarray()
    lengths = np.sqrt(kernel.diagonal()).clip(1e-9)
    kernel = kernel / lengths / lengths[:, None]
    kernel += kernel.mean() - kernel.mean(axis=0) - kernel.mean(axis=1)[:, None]
    inverse = np.linalg.inv(kernel + RIDGE * np.eye(size))
    others: Floats = np.eye(size) - inverse / inverse.diagonal()[:, None]
    return others


def _revised(judgement: Judgement, gain: Floats) -> Judgement:
    (score, share, confidence, reason), offsets = judgement.verdict, judgement.mentions.senses.offsets
    owner = owners_of(offsets)
    changed = np.bincount(owner, gain != 0, len(reason)) > 0
    believed = _beliefs(judgement) + gain
    new_score, new_share = believed.round(4), softmax(offsets, believed / TEMPERATURE)
    before, after = (np.append(shares, 1)[best_of(offsets, shares)] for shares in (share, new_share))
    # The chance that some candidate is right stays as it was.
    new_confidence = np.minimum(confidence / before, 1) * after
    settled = changed & np.isin(reason, (NO_EVIDENCE, TIE, UNSURE)) & (new_confidence > 0.6)
    verdict = Verdict(
        np.where(changed[owner], new_score, score),
        np.where(changed[owner], new_share, share),
        np.where(changed, new_confidence, confidence),
        np.where(settled, 0, reason),
    )
    evidence = judgement.evidence and stacked(
        [judgement.evidence, wordless_evidence("other documents", verdict.score - score)]
    )
    return Judgement(judgement.mentions, verdict, evidence)
