"""How sure the default method is of each mention's best candidate, and why it abstains where it does."""

import numpy as np

from wsd.arrays import Bools, Floats, Ints
from wsd.arrays.ragged import owners_of, softmax
from wsd.methods import NO_EVIDENCE, NO_FIT, UNKNOWN_RIVAL, UNSURE, Verdict
from wsd.methods.walk.contest import Contest, Finalists
from wsd.methods.walk.grammar import Neighbours
from wsd.methods.walk.model import Features, Model
from wsd.methods.walk.readings import ALL_WORDS, GIVEN
from wsd.text.origins import EXACT, Origin

#: The confidence below which the method abstains, by mode.
LEAST_CONFIDENCE = np.array([0.35, 0.07, 0.35])
#: In a run over all words, the most for a term that its context speaks against.
MOST_UNSUPPORTED_CONFIDENCE = 0.25
#: What is left of the confidence when grammar objects.
OBJECTION = 0.05
#: With a given candidate missing, another wins only on this much support from the context.
LEAST_TOPIC_AGAINST_UNKNOWN = 0.3


def verdict(model: Model, contest: Contest, finalists: Finalists, scores: Floats) -> Verdict:
    mentions, modes = finalists.mentions, contest.readings.mode
    neighbours = Neighbours(contest.known, contest.batch, contest.readings)
    share, owners = softmax(mentions.senses.offsets, scores), owners_of(mentions.senses.offsets)
    contested, best, winners = contest.winners(finalists, scores, share, neighbours)
    plain, reopened = np.zeros(len(modes), bool), contest.reopened[contested]
    is_term, is_defined = (winners.origins & it.value > 0 for it in (EXACT, Origin.LONG_FORM))
    unasked = (modes[contested] == ALL_WORDS) & ~reopened
    terms = _count_from(finalists, owners, EXACT)[contested]
    # A doubt between hepatitis and its drug-induced kind is no doubt that the word names one of them.
    narrows = (winners.values["a drug is blamed"] > 0) & (terms > 0)
    plain[contested] = (is_defined | narrows | is_term & _is_technical(winners)) & unasked
    confidence, fit, topic = np.zeros((3, len(modes)))
    # The lower bound undoes some of what the model learnt from gold sets that leave right links unlabelled.
    confidence[contested] = model.confidence(winners).clip(
        LEAST_CONFIDENCE[ALL_WORDS] * plain[contested] * share[best],
        np.where(is_term & reopened, MOST_UNSUPPORTED_CONFIDENCE, 1),
    )

    reason = neighbours.objections(_count_from(finalists, owners, Origin.NAME | Origin.TERM) > 0)
    confidence[reason > 0] *= OBJECTION
    reason[_unheard(finalists, owners, modes) & (reason == 0)] = NO_EVIDENCE
    # The chance that some candidate is right tells a doubt between them from none fitting.
    fit[contested] = confidence[contested] / share[best]
    # A doubt between the word's only term and a looser proposal goes to the term.
    sole_term = is_term & unasked & (terms == 1)
    plain[contested] |= sole_term & (fit[contested] > 0.5)
    doubted = (reason == 0) & ~plain & (confidence < LEAST_CONFIDENCE[modes])
    reason[doubted] = np.where(fit[doubted] > 0.5, UNSURE, NO_FIT)

    topic[:], topic[contested] = np.inf, winners.values["topic"]
    for mention, names in mentions.missing.items():
        if topic[mention] < LEAST_TOPIC_AGAINST_UNKNOWN:
            reason[mention] = reason[mention] or UNKNOWN_RIVAL
            confidence[mention] /= 1 + len(names)
    return Verdict(scores.round(4), share, confidence, reason)


def _is_technical(winners: Features) -> Bools:
    values = winners.values
    unusual = (values["rarity"] > 0.6) | (values["emphasis"] > 0.5) | (values["letters"] > np.log(9.5))
    # The last word of an illness that the vocabulary lacks, as in "rabbit syndrome", is no mention of its own.
    fragment = values["an illness"] & values["follows a content word"] & (values["rarity"] < 0.5)
    fragment |= values["in a systematic name"]
    called_for = values["an illness"] & (values["words beside this use"] > 1.5)
    usual = unusual & (values["usual sense of the word"] > 0.6)
    technical: Bools = values["several words"] | (usual | called_for) & ~fragment
    return technical


def _unheard(finalists: Finalists, owners: Ints, modes: Ints) -> Bools:
    """With no context at all, only the form and the prior speak, and they cannot settle a contest of terms."""
    silent = np.bincount(owners, finalists.features.values["related words"], len(modes)) <= 0
    several_given = (modes == GIVEN) & (np.diff(finalists.mentions.senses.offsets) > 1)
    unheard: Bools = silent & ((_count_from(finalists, owners, EXACT) > 1) | several_given)
    return unheard


def _count_from(finalists: Finalists, owners: Ints, origins: Origin) -> Ints:
    """How many of each mention's candidates were proposed in one of those ways."""
    proposed = finalists.features.origins & origins.value > 0
    return np.bincount(owners[proposed], minlength=len(finalists.mentions.spans.first))
