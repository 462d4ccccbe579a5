"""The default method: evidence from a walk over the graph, joined with similarity, form and prior."""

import numpy as np

from wsd.arrays import Bools, Floats
from wsd.arrays.ragged import spans
from wsd.engines import Engine
from wsd.knowledge.profiles import ProfileCache
from wsd.mentions import Batch, MentionFinder
from wsd.methods import Judgement
from wsd.methods.senserelate import SenseRelate
from wsd.methods.walk.confidence import verdict
from wsd.methods.walk.contest import Contest
from wsd.methods.walk.evidence import walk_evidence
from wsd.methods.walk.model import fitted_model
from wsd.methods.walk.readings import ALL_WORDS
from wsd.options import Options
from wsd.spans import outermost

#: What a span that is no term needs in order to be reported in a run over all words.
LEAST_TENTATIVE_CONFIDENCE = 0.45


class Walk:
    def __init__(self, engine: Engine, options: Options) -> None:
        snapshot = engine.snapshot
        self.finder = MentionFinder(snapshot, options)
        self.profiles = ProfileCache(snapshot.knowledge)
        self.similarity = SenseRelate(engine, Options(method="senserelate", measure="lin", window=5))

    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement:
        model = fitted_model(self.finder.snapshot.summary.counted)
        contest = Contest(self.finder, batch, model)
        finalists = contest.finalists(model.shortlist(contest.features), self.profiles, self.similarity, explain)
        own_scores = model.choice(finalists.features)
        pull = contest.pull_of_other_uses(finalists.mentions, own_scores)
        decided = verdict(model, contest, finalists, own_scores + pull)
        evidence = walk_evidence(contest, finalists, model.choice, self.profiles, pull) if explain else None
        judgement = Judgement(finalists.mentions, decided, evidence)
        return judgement.take(np.flatnonzero(_reported(contest, decided.confidence)))


def _reported(contest: Contest, confidence: Floats) -> Bools:
    """A tentative span is reported if it resolves, and then stands in place of the terms inside it."""
    at, tentative = contest.readings.spans, contest.readings.tentative
    accepted = np.flatnonzero(tentative & (confidence >= LEAST_TENTATIVE_CONFIDENCE))
    accepted = accepted[outermost(at.take(accepted))]
    covered = np.zeros(len(contest.batch.tokens.gap) + 1, bool)
    covered[spans(at.first[accepted], at.stop[accepted])[1]] = True
    reported = ~tentative & ((~covered[at.first] & (confidence > 0)) | (contest.readings.mode != ALL_WORDS))
    reported[accepted] = True
    return reported
