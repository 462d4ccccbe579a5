"""Doubting a word's own term where its context speaks for an unrelated concept, as for "cold" beside "cough"."""

from typing import NamedTuple

import numpy as np

from wsd.arrays import Bools, Floats, Ints
from wsd.engines.snapshot import SnapshotEngine
from wsd.methods.walk.model import Features
from wsd.methods.walk.readings import GIVEN
from wsd.methods.walk.topic_fit import cosines
from wsd.options import Comparison
from wsd.snapshot import Snapshot
from wsd.text.origins import EXACT, Origin

#: A concept whose short name the word heads.
NAMESAKE = Origin.HEAD_OF_SHORT_TERM | Origin.PART_OF_NAME
# Cosines of a concept with the topic, with the word itself, and with the word's term. Set on the tuning texts.
_NO_SUPPORT, _SUPPORT, _CLEAR_SUPPORT, _USUAL, _UNLIKE = 0.04, 0.15, 0.25, 0.7, 0.25
# What the evidence of the words beside it adds to a cosine, in a very short text.
_BESIDE = 0.075
_FEWEST_HOMONYMS = 3


class Doubts(NamedTuple):
    #: By candidate: its cosine with the word's own term, and whether it is a term that a namesake clearly beats.
    alike: Floats
    is_outdone: Bools
    #: Whether it is the longer term that the word ends, as "cold" ends "common cold", and unrelated to the word's own.
    is_spelt_out: Bools
    #: By group: whether the word is to be resolved as if it had been asked about.
    is_doubted: Bools


def doubts(
    snapshot: Snapshot, ends_term: Bools, group: Ints, concept: Ints, features: Features, brevity: Floats
) -> Doubts:
    """`ends_term` says of each group whether its word ends a longer term. The rest have a row for each candidate."""
    groups = len(ends_term)
    is_term, topic = features.origins & EXACT.value > 0, features.values["topic"]
    term, by_topic = np.full(groups, -1), np.flatnonzero(is_term)[np.argsort(topic[is_term], kind="stable")]
    term[group[by_topic]] = by_topic
    rival = np.flatnonzero(~is_term & (term[group] >= 0))
    own, vectors, alike = term[group[rival]], snapshot.knowledge.vectors.concept, np.zeros(len(group), np.float32)
    alike[rival] = cosines(vectors, concept[rival], vectors, concept[own])
    support = topic[rival] * (1 - alike[rival])

    unsupported = (topic[own] < _NO_SUPPORT) & (features.values["usual sense of the word"][own] < _USUAL)
    strong = unsupported & (support > _SUPPORT)
    # One rival is enough if it is a namesake, and the context is clearly for it.
    beside = features.values["words beside it"] * brevity
    clear = support - topic[own].clip(0) + _BESIDE * (beside[rival] - beside[own]) > _CLEAR_SUPPORT
    clear &= (features.origins[rival] & NAMESAKE.value == NAMESAKE.value) & (alike[rival] < _UNLIKE)
    spelt_out = ends_term[group[rival]] & (features.origins[rival] & Origin.ENCLOSING_TERM.value > 0)
    clear |= spelt_out
    clear &= features.mode[rival] != GIVEN

    tried = np.flatnonzero(strong | clear)
    kinship = SnapshotEngine(snapshot).similarities(concept[rival[tried]], concept[own[tried]], Comparison())
    tried = tried[~(kinship > 0)]
    strong_rivals, clear_rivals = (np.bincount(group[rival[tried]], it[tried], groups) for it in (strong, clear))
    is_spelt_out = np.zeros(len(group), bool)
    is_spelt_out[rival[tried]] = spelt_out[tried]
    is_doubted = (strong_rivals >= _FEWEST_HOMONYMS) | (clear_rivals > 0)
    return Doubts(alike, is_term & (clear_rivals[group] > 0), is_spelt_out, is_doubted)
