"""The default method: evidence from a walk over the graph, joined with similarity, form and prior."""

import numpy as np

from wsd.arrays import Bools, Floats
from wsd.arrays.ragged import owners_of, softmax, spans
from wsd.engines import Engine
from wsd.knowledge.profiles import ProfileCache
from wsd.mentions import Batch, MentionFinder
from wsd.methods import NO_EVIDENCE, NO_FIT, UNKNOWN_RIVAL, UNSURE, Judgement, Verdict
from wsd.methods.senserelate import SenseRelate
from wsd.methods.walk.contest import Contest
from wsd.methods.walk.evidence import walk_evidence
from wsd.methods.walk.grammar import Neighbours
from wsd.methods.walk.model import Features, fitted_model
from wsd.methods.walk.readings import ALL_WORDS, GIVEN
from wsd.options import Options
from wsd.spans import outermost
from wsd.text.origins import EXACT, Origin

#: The confidence below which the method abstains, by mode.
LEAST_CONFIDENCE = np.array([0.35, 0.07, 0.35])
#: What a span that is no term needs in order to be reported in a run over all words.
LEAST_TENTATIVE_CONFIDENCE = 0.45
#: Bounds in a run over all words: for a term that the topic speaks against, and for one that is plainly technical.
#: The second undoes what the model learnt from gold sets that leave right links unlabelled.
MOST_UNSUPPORTED_CONFIDENCE, LEAST_PLAIN_CONFIDENCE = 0.25, 0.4
#: What is left of the confidence when grammar objects.
OBJECTION = 0.05
#: With a given candidate missing, another wins only on this much support from the context.
LEAST_TOPIC_AGAINST_UNKNOWN = 0.3

_ORDINARY_TERM = (Origin.NAME | Origin.TERM).value


class Walk:
    def __init__(self, engine: Engine, options: Options) -> None:
        snapshot = engine.snapshot
        self.finder = MentionFinder(snapshot, options)
        self.profiles = ProfileCache(snapshot.knowledge)
        self.similarity = SenseRelate(engine, Options(method="senserelate", measure="lin", window=5))

    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement:
        model, contest = fitted_model(self.finder.snapshot.summary.counted), Contest(self.finder, batch)
        finalists = contest.finalists(model.shortlist(contest.features), self.profiles, self.similarity, explain)
        mentions, readings = finalists.mentions, contest.readings
        own_scores = model.choice(finalists.features)
        pull = contest.pull_of_other_uses(mentions, own_scores)
        scores = own_scores + pull
        neighbours = Neighbours(contest.known, batch.tokens, readings)
        contested, best, features = contest.winners(finalists, scores, neighbours)

        confidence, share = np.zeros(len(readings.mode)), softmax(mentions.senses.offsets, scores)
        confidence[contested] = 1 / (1 + np.exp(-model.confidence(features)))
        owner, all_words = owners_of(mentions.senses.offsets), readings.mode == ALL_WORDS
        is_term, is_plain = np.zeros((2, len(confidence)), bool)
        is_term[contested], is_plain[contested] = features.origins & EXACT.value > 0, _is_plain_term(features)
        confidence[is_term & contest.reopened] = confidence[is_term & contest.reopened].clip(
            max=MOST_UNSUPPORTED_CONFIDENCE
        )
        confidence[is_plain & all_words & ~contest.reopened] = confidence[
            is_plain & all_words & ~contest.reopened
        ].clip(min=LEAST_PLAIN_CONFIDENCE)
        is_ordinary = np.bincount(owner[finalists.features.origins & _ORDINARY_TERM > 0], minlength=len(confidence)) > 0
        reason = neighbours.objections(is_ordinary)
        confidence[reason > 0] *= OBJECTION
        # With no context at all, only the form and the prior speak, and they cannot settle a contest of terms.
        terms = np.bincount(owner[finalists.features.origins & EXACT.value > 0], minlength=len(confidence))
        heard = np.bincount(owner, finalists.features.values["related words"], len(confidence)) > 0
        unheard = ~heard & ((terms > 1) | (readings.mode == GIVEN) & (np.diff(mentions.senses.offsets) > 1))
        reason[unheard & (reason == 0)] = NO_EVIDENCE
        # The chance that some candidate is right tells a doubt between them from none fitting.
        fit = np.zeros(len(confidence))
        fit[contested] = np.minimum(confidence[contested] / share[best], 1)
        doubted = (reason == 0) & (confidence < LEAST_CONFIDENCE[readings.mode])
        reason[doubted] = np.where(fit[doubted] > 0.5, UNSURE, NO_FIT)
        for mention, names in mentions.missing.items():
            at = np.searchsorted(contested, mention)
            if (
                contested[at : at + 1].tolist() == [mention]
                and features.values["topic"][at] < LEAST_TOPIC_AGAINST_UNKNOWN
            ):
                reason[mention] = reason[mention] or UNKNOWN_RIVAL
                confidence[mention] /= 1 + len(names)

        evidence = walk_evidence(contest, finalists, model.choice, self.profiles, pull) if explain else None
        judgement = Judgement(mentions, Verdict(scores.round(4), share, confidence, reason), evidence)
        return judgement.take(np.flatnonzero(_reported(contest, confidence)))


def _is_plain_term(features: Features) -> Bools:
    """A term of several words; or a word that is rare or marked as a concept's name, in its usual sense."""
    values = features.values
    technical = ((values["rarity"] > 0.6) | (values["emphasis"] > 0.5)) & (values["usual sense of the word"] > 0.6)
    plain: Bools = (features.origins & EXACT.value > 0) & (values["several words"] | technical)
    return plain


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
