"""Fitting the default method's weights."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.datasets import BC5CDR_BRANCHES
from benchmarks.measuring import report
from benchmarks.networks import Weights, fit_committee, fit_network, scales
from benchmarks.training import ANY_SENSE, Lesson
from wsd.arrays import Bools, Floats, Ints
from wsd.arrays.ragged import group_offsets, owners_of, softmax
from wsd.engines import Engine
from wsd.filters import SenseFilter
from wsd.mentions import analyse
from wsd.methods.walk import LEAST_TENTATIVE_CONFIDENCE, Walk
from wsd.methods.walk.contest import Contest
from wsd.methods.walk.grammar import Neighbours
from wsd.methods.walk.model import (
    CELLS,
    OF_ALL_WORDS,
    OF_GUESSES,
    OF_TARGETS,
    OF_THE_WORD,
    WEIGHTS,
    Features,
    Linear,
    Model,
    network_inputs,
)
from wsd.methods.walk.network import Network
from wsd.methods.walk.readings import SHAPES
from wsd.options import Options
from wsd.pipeline import batched
from wsd.snapshot.lookup import resolve_all

# A weight is the sum of a shared part and parts for its mode, its shape and its cell. The finer, the more penalised.
_CELL = np.arange(CELLS)
_PARTS = np.hstack(
    [np.ones((CELLS, 1)), np.eye(3)[_CELL // len(SHAPES)], np.eye(3)[_CELL % len(SHAPES)], np.eye(CELLS)]
)
_PENALTY = np.array([0.0005] + [0.001] * 3 + [0.001] * 3 + [0.004] * CELLS)

WORD_PENALTY, CONTEXT_PENALTY = 5.0, 1.0
FOLDS = 3
# With senses given, what makes a sense likely for its word counts for this share of what it does otherwise.
# It gets no weights of its own there: the tuning words are too few, and balanced as real text is not.
GIVEN_SHARE = 0.15
# Set on words left out of the fit.
_WEIGHT_DECAY = {OF_ALL_WORDS: 6e-4, OF_TARGETS: 1.2e-3}
_GUESSES_DECAY = 5e-5


class Labelled(NamedTuple):
    lesson: str
    contest: Contest
    #: For each mention: the right concept or -1, its weight if it is labelled, and if it is not.
    gold: Ints
    any_is_right: Bools
    weight: Floats
    unlabelled_weight: Floats


class Rows(NamedTuple):
    features: Features
    right: Bools
    #: The choice that each row belongs to, and that choice's weight.
    owner: Ints
    weight: Floats


def fit(engine: Engine, lessons: Sequence[Lesson]) -> dict[str, Weights]:
    walk = Walk(engine, Options())
    labelled = [part for lesson in lessons for part in _labelled(walk, lesson)]
    shortlist = _fit_choice([_field_rows(part) for part in labelled])
    finalists = [
        contest.finalists(Linear(shortlist)(contest.features), walk.profiles, walk.similarity, explain=False)
        for _, contest, *_ in labelled
    ]
    rows = []
    for part, final in zip(labelled, finalists, strict=True):
        owner = owners_of(final.mentions.senses.offsets)
        rows.append(Rows(final.features, final.mentions.senses.concept == part.gold[owner], owner, part.weight[owner]))
    choice = _fit_choice(rows)
    # Confidence is learnt from scores of words that the choice was not fitted on, as a user's words will be.
    folds = [
        (part.contest.readings.phrases.key % FOLDS).astype(int)[it.owner]
        for part, it in zip(labelled, rows, strict=True)
    ]
    unseen = [
        Linear(
            _fit_choice(
                [it._replace(weight=it.weight * (fold != left_out)) for it, fold in zip(rows, folds, strict=True)]
            )
        )
        for left_out in range(FOLDS)
    ]

    annotated = SenseFilter(engine.snapshot, Options(branches=BC5CDR_BRANCHES))
    rows = []
    tally: dict[str, Floats] = defaultdict(lambda: np.zeros(2))
    for (lesson, contest, gold, any_is_right, weight, unlabelled_weight), final, fold in zip(
        labelled, finalists, folds, strict=True
    ):
        scores = np.choose(fold, [model(final.features) for model in unseen])
        scores += contest.pull_of_other_uses(final.mentions, scores)
        neighbours = Neighbours(contest.known, contest.batch, contest.readings)
        mention, best, features = contest.winners(
            final, scores, softmax(final.mentions.senses.offsets, scores), neighbours
        )
        chosen = final.mentions.senses.concept[best]
        wrong = [annotated.admits(row) for row in chosen.tolist()]
        weight = weight[mention] + unlabelled_weight[mention] * wrong
        rows.append(Rows(features, (chosen == gold[mention]) | any_is_right[mention], mention, weight))
        tally[lesson] += weight @ rows[-1].right, weight.sum()
    for lesson, (right, total) in tally.items():
        report(f"{lesson}: right, on words left out of the fit", f"{right / total:.3f}")
    networks = _fit_confidence(rows)
    model = Model(Linear(shortlist), Linear(choice), {name: Network(it) for name, it in networks.items()})
    networks[OF_GUESSES] = _fit_guesses(model, [part.contest for part in labelled], rows)
    return {"shortlist": shortlist, "choice": choice} | networks


def write_weights(models: dict[str, dict[str, Weights]]) -> None:
    """A feature a line."""
    text = json.dumps(models, indent=1)
    WEIGHTS.write_text(re.sub(r"\[[^]]*\]", lambda cells: json.dumps(json.loads(cells[0])), text) + "\n", "utf-8")


def _labelled(walk: Walk, lesson: Lesson) -> Iterator[Labelled]:
    snapshot, remaining = walk.finder.snapshot, zip(lesson.examples, lesson.shares, strict=True)
    for documents in batched(example.document for example in lesson.examples):
        examples, shares = zip(*islice(remaining, len(documents)), strict=True)
        contest = Contest(walk.finder, analyse(snapshot, documents))
        at = contest.readings.spans
        labels = [
            examples[i].gold.get((start, end), "")
            for i, start, end in zip(*(it.tolist() for it in at[:3]), strict=True)
        ]
        weight, known = lesson.weight * np.array(shares)[at.document], np.array(labels) != ""
        yield Labelled(
            lesson.name,
            contest,
            resolve_all(snapshot, labels),
            np.array(labels) == ANY_SENSE,
            weight * known,
            weight * ~known * lesson.exhaustive,
        )


def _field_rows(part: Labelled) -> Rows:
    contest, field = part.contest, part.contest.field
    gold = np.full(len(field.leader), -1)
    gold[field.group[part.gold >= 0]] = part.gold[part.gold >= 0]
    weight = np.bincount(field.group, part.weight)[contest.group]
    return Rows(contest.features, contest.concept == gold[contest.group], contest.group, weight)


def _fit_choice(parts: Sequence[Rows]) -> Weights:
    """A conditional logit, over the choices that hold the right concept."""
    kept = [np.flatnonzero((np.bincount(it.owner, it.right) > 0)[it.owner] & (it.weight > 0)) for it in parts]
    right, weight = (
        np.concatenate([it[field][rows] for it, rows in zip(parts, kept, strict=True)]) for field in (1, 3)
    )
    owner = np.concatenate([(n << 32) + it.owner[rows] for n, (it, rows) in enumerate(zip(parts, kept, strict=True))])
    owner = np.unique(owner, return_inverse=True)[1]
    offsets = group_offsets(owner, owner.max() + 1)

    def loss(scores: Floats) -> tuple[float, Floats]:
        share = softmax(offsets, scores)
        return -weight[right] @ np.log(share[right] + 1e-300), (share - right) * weight

    return _minimise([it.features.take(rows) for it, rows in zip(parts, kept, strict=True)], loss)


def _fit_confidence(parts: Sequence[Rows]) -> dict[str, Weights]:
    examples, names = defaultdict(list), {}
    for part in parts:
        kept = np.flatnonzero(part.weight)
        for network, rows, inputs in network_inputs(part.features.take(kept)):
            names[network], matrix = list(inputs), np.array(list(inputs.values()), np.float32).T[rows]
            examples[network].append((matrix, part.right[kept[rows]], part.weight[kept[rows]]))
    return {
        network: fit_committee(decay, names[network], *map(np.concatenate, zip(*examples[network], strict=True)))
        for network, decay in _WEIGHT_DECAY.items()
    }


def _fit_guesses(model: Model, contests: Sequence[Contest], winners: Sequence[Rows]) -> Weights:
    """Learns from the finished model which guesses it comes near to reporting, and so needs no labels."""
    matrices, hopeful = [], []
    for contest, rows in zip(contests, winners, strict=True):
        near = rows.owner[model.confidence(rows.features) > LEAST_TENTATIVE_CONFIDENCE - 0.05]
        spans, is_acronym, inputs = contest.guesses
        matrices.append(np.array(list(inputs.values()), np.float32).T[~is_acronym])
        hopeful.append(np.isin(spans.keys(), contest.readings.spans.take(near).keys())[~is_acronym])
    right = np.concatenate(hopeful)
    return fit_network(_GUESSES_DECAY, list(inputs), np.concatenate(matrices), right, np.ones(len(right)))


def _minimise(parts: Sequence[Features], loss: Callable[[Floats], tuple[float, Floats]]) -> Weights:
    names = [name for name, _ in parts[0].columns()]
    matrix = np.concatenate([np.stack([it for _, it in part.columns()], axis=1, dtype=np.float32) for part in parts])
    scale = scales(matrix)
    cell = np.concatenate([part.cell for part in parts])
    rows = [np.flatnonzero(cell == number) for number in range(CELLS)]
    blocks = [matrix[some] / scale for some in rows]

    parts_of = np.repeat(_PARTS[None], len(names), axis=0)
    parts_of[[name in OF_THE_WORD for name in names], : len(SHAPES)] = (
        GIVEN_SHARE * _PARTS[len(SHAPES) : 2 * len(SHAPES)]
    )
    penalty = _PENALTY[:, None] * [WORD_PENALTY if name in OF_THE_WORD else CONTEXT_PENALTY for name in names]

    def objective(flat: Floats) -> tuple[float, Floats]:
        terms = flat.reshape(-1, len(names))
        scores = np.empty(len(cell))
        for some, block, weights in zip(
            rows, blocks, np.einsum("fcp,pf->cf", parts_of, terms).astype(np.float32), strict=True
        ):
            scores[some] = block @ weights
        value, slope = loss(scores)
        by_cell = [slope[some].astype(np.float32) @ block for some, block in zip(rows, blocks, strict=True)]
        gradient, pull = np.einsum("fcp,cf->pf", parts_of, by_cell), penalty * terms
        return value + (pull * terms).sum() / 2, (gradient + pull).ravel()

    found = minimize(objective, np.zeros(len(_PENALTY) * len(names)), jac=True, method="L-BFGS-B", tol=1e-6)
    weights = np.einsum("fcp,pf->cf", parts_of, found.x.reshape(-1, len(names))) / scale
    return dict(zip(names, weights.T.round(3).tolist(), strict=True))
