"""The baseline: the sense with the greatest prior, whatever the context."""

import numpy as np

from wsd.engines import Engine
from wsd.mentions import Batch, MentionFinder
from wsd.methods import Judgement, wordless_evidence
from wsd.methods.plain_mentions import plain_mentions
from wsd.methods.ranking import verdict_from_scores
from wsd.options import Options


class MostFrequent:
    def __init__(self, engine: Engine, options: Options) -> None:
        self.finder = MentionFinder(engine.snapshot, options)

    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement:
        mentions = plain_mentions(self.finder, batch)
        prior = np.exp(self.finder.snapshot.concepts.log_prior[mentions.senses.concept].astype(float))
        evidence = wordless_evidence("prior", prior) if explain else None
        return Judgement(mentions, verdict_from_scores(mentions, prior), evidence)
