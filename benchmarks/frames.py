"""Fitting which kind of thing the words beside a mention call for. Terms with one sense are their own labels."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from wsd.arrays import Floats, Hashes, Ints, stacked
from wsd.arrays.keys import KeyTable
from wsd.arrays.store import save_arrays
from wsd.documents import Document
from wsd.knowledge import KINDS
from wsd.mentions import analyse
from wsd.methods.walk.frames import FRAME_UNIT, Frames, frame_cues
from wsd.methods.walk.model import FITTED
from wsd.pipeline import batched
from wsd.snapshot import Snapshot
from wsd.spans import uses_of
from wsd.text.phrases import whole_phrases
from wsd.text.tokens import tokenise

EVERYDAY_FRAMES = Path(__file__).with_name("everyday_frames.tsv")
# Set on MSH-WSD's tuning words. A cue is kept if it stood beside this many concepts.
_FEWEST_CONCEPTS, _PENALTY, _DAMPING = 8, 6.0, 0.4
# Each line of everyday frames weighs as much as this many mentions.
_EVERYDAY_WEIGHT = 600
_PLACEHOLDER = "qqq"


class Examples(NamedTuple):
    cues: Hashes
    kind: Ints
    #: -1 in an everyday frame.
    concept: Ints
    weight: Floats


def write_frames(snapshot: Snapshot, texts: Sequence[str], ambiguous: Collection[str]) -> None:
    """The `ambiguous` words are no examples, since their term's sense is often not the one meant."""
    seen = stacked(list(_terms(snapshot, texts, ambiguous)))
    damped = np.bincount(seen.concept)[seen.concept] ** -_DAMPING
    everyday = stacked(list(_everyday(snapshot)))
    pairs = pd.DataFrame({"cue": seen.cues.ravel(), "concept": np.repeat(seen.concept, seen.cues.shape[1])})
    concepts = pairs.drop_duplicates()["cue"].value_counts()
    cues = KeyTable.of(np.append(concepts.index[concepts >= _FEWEST_CONCEPTS], everyday.cues))
    examples = stacked([seen._replace(weight=damped / damped.mean()), everyday])
    rows = cues.rows(examples.cues.ravel()).reshape(examples.cues.shape)
    held = (np.ones((rows >= 0).sum()), (np.nonzero(rows >= 0)[0], rows[rows >= 0]))
    prior = np.bincount(examples.kind, examples.weight, len(KINDS) + 1) / examples.weight.sum()
    weights = _fit_logit(sparse.csr_array(held, (len(rows), len(cues.keys))), examples, prior)
    stored = (weights / FRAME_UNIT).round().clip(-127, 127).astype(np.int8)
    save_arrays(Frames(cues, stored, prior.astype(np.float32)), FITTED, "frames")


def _terms(snapshot: Snapshot, texts: Sequence[str], ambiguous: Collection[str]) -> Iterator[Examples]:
    left_out = whole_phrases(tokenise(list(ambiguous))).key
    for documents in batched(map(Document, texts)):
        batch = analyse(snapshot, documents)
        first, stop, phrases, senses = batch.matches
        sure = np.flatnonzero((np.diff(senses.offsets) == 1) & ~np.isin(phrases.key, left_out))
        concept = senses.concept[senses.offsets[sure]]
        cues = frame_cues(batch, snapshot.kinds, first[sure], stop[sure])
        yield Examples(cues, snapshot.kinds.kind[concept].astype(int), concept, np.ones(len(sure)))


def _everyday(snapshot: Snapshot) -> Iterator[Examples]:
    with EVERYDAY_FRAMES.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    for row in rows:
        choices = [part.split("|") for part in re.split("[{}]", row["frame"].replace("_", _PLACEHOLDER))]
        batch = analyse(snapshot, [Document("".join(parts)) for parts in product(*choices)])
        at = uses_of(_PLACEHOLDER, batch.tokens)
        same = np.ones(len(at.first), int)
        kind, weight = list(KINDS).index(row["kind"]), _EVERYDAY_WEIGHT / len(same)
        yield Examples(frame_cues(batch, snapshot.kinds, at.first, at.stop), same * kind, -same, same * weight)


def _fit_logit(held: sparse.csr_array, examples: Examples, prior: Floats) -> Floats:
    by_cue, right = held.T.tocsr(), (np.arange(len(examples.kind)), examples.kind)
    # Each weight is scaled by its curvature, without which rare cues would take hundreds of steps.
    scale = (3 * (by_cue @ examples.weight)[:, None] * prior + _PENALTY) ** -0.5

    def objective(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(scale.shape) * scale
        chances = log_softmax(held @ weights + np.log(prior), axis=1)
        slope = np.exp(chances)
        slope[right] -= 1
        gradient = by_cue @ (slope * examples.weight[:, None]) + _PENALTY * weights
        return _PENALTY / 2 * (weights**2).sum() - examples.weight @ chances[right], (gradient * scale).ravel()

    found = minimize(objective, np.zeros(scale.size), jac=True, method="L-BFGS-B", options={"maxiter": 40})
    return found.x.reshape(scale.shape) * scale
