"""Many settings over one set of instances, whose texts are read once."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from wsd.engines import Engine
from wsd.evaluation.accuracy import Accuracy, accuracy, require_gold
from wsd.evaluation.instances import Instance
from wsd.mentions import MentionFinder, analyse
from wsd.methods.plain_mentions import plain_mentions
from wsd.methods.ranking import verdict_from_scores
from wsd.methods.senserelate import SenseRelate
from wsd.options import Options
from wsd.pipeline import method_for
from wsd.reporting import results


class Run(NamedTuple):
    accuracy: Accuracy
    #: The mean number of context terms that gave a sense a score.
    scores: float

    def by_word(self) -> dict[str, float]:
        return {it.word: it.accuracy for it in self.accuracy.words}

    def of_kind(self, kind: str) -> float | None:
        some = [it.accuracy for it in self.accuracy.words if kind in (it.kind, "all")]
        return fmean(some) if some else None


class Runner:
    def __init__(self, engine: Engine, instances: Sequence[Instance], kinds: Mapping[str, str]) -> None:
        self.engine, self.instances, self.kinds = engine, instances, kinds
        require_gold(engine.snapshot, instances)
        self.batch = analyse(engine.snapshot, [instance.document for instance in instances])
        self.mentions = plain_mentions(MentionFinder(engine.snapshot, Options()), self.batch)

    def __call__(self, options: Options) -> Run:
        method, terms = method_for(self.engine, options), 0
        if isinstance(method, SenseRelate):
            mentions, scores = self.mentions, np.zeros(len(self.mentions.senses.concept))
            for part in method.evidence(self.batch, mentions):
                np.add.at(scores, part.candidate, part.contribution)
                terms += len(part.candidate)
            verdict = verdict_from_scores(mentions, scores)
        else:
            mentions, verdict, _ = method.judge(self.batch)
        found = results(self.engine.snapshot, self.batch.documents, mentions, verdict, options)
        scored = accuracy(self.engine.snapshot, self.instances, (result.mentions[0] for result in found), self.kinds)
        return Run(scored, terms / max(len(verdict.score), 1))
