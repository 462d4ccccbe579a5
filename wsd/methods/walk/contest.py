"""One batch's way from a field of candidates to features, scores and confidences."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Floats, Ints
from wsd.arrays.ragged import best_of, group_offsets, members, owners_of, ranks_within
from wsd.engines.snapshot import SnapshotEngine
from wsd.knowledge.profiles import ProfileCache
from wsd.mentions import Batch, MentionFinder, Mentions
from wsd.methods import Evidence
from wsd.methods.senserelate import SenseRelate
from wsd.methods.walk.context import Detail, Places
from wsd.methods.walk.field import gather_field
from wsd.methods.walk.grammar import Neighbours
from wsd.methods.walk.model import Features
from wsd.methods.walk.passages import read_passages
from wsd.methods.walk.profile_fit import PROFILED, SATURATING, profile_fit
from wsd.methods.walk.readings import ALL_WORDS, ASKED, GIVEN, SHAPES, read_spans
from wsd.methods.walk.subjects import subjects
from wsd.methods.walk.topic_fit import TOPICAL, cosines, topical_fit
from wsd.options import Comparison
from wsd.text.matching import Senses
from wsd.text.origins import EXACT, Origin

#: How many candidates are shortlisted, by mode, and how far behind the best in log-odds they may be.
SHORTLIST = np.array([10**9, 16, 4])
SHORTLIST_MARGIN = np.array([np.inf, np.inf, 3.5])
#: How far a score is drawn towards those of the word's other uses: one sense per discourse.
HABIT = 0.6
# A candidate must share this much of a long form that is no term. Otherwise the long form blocks it.
_LEAST_COVER = 0.5
_BY_LONG_FORM = Origin.LONG_FORM | Origin.LIKE_LONG_FORM | Origin.END_OF_LONG_FORM
# Cosines of a concept with the topic, and with the word itself.
_NO_SUPPORT, _SUPPORT, _USUAL = 0.04, 0.15, 0.7
_CLEAR_SUPPORT, _UNLIKE = 0.25, 0.25
_NAMESAKE = Origin.HEAD_OF_SHORT_TERM | Origin.PART_OF_NAME
_FEWEST_HOMONYMS = 3
_BASELINE_SCALE = 5.0
_BRIEF_ITEMS = 12


class Finalists(NamedTuple):
    mentions: Mentions
    features: Features
    places: Places
    similarity: Evidence | None


class Contest:
    def __init__(self, finder: MentionFinder, batch: Batch) -> None:
        self.snapshot, self.batch = finder.snapshot, batch
        known = self.known = self.snapshot.knowledge
        readings = self.readings = read_spans(finder, batch)
        self.passages = read_passages(known, batch)
        self.field = gather_field(self.snapshot, batch, readings, self.passages)
        self.cell = readings.mode * len(SHAPES) + readings.shape
        leader, found = self.field.leader, self.field.candidates
        places = self._places(leader, group_offsets(found.phrase, len(leader)), found.concept)
        values = dict(zip(TOPICAL, topical_fit(known, self.passages, places, Detail.none()), strict=True))
        blocking = ((readings.long_stop > 0) & (readings.mode != GIVEN))[leader][found.phrase]
        backed = (values["covers long form"] >= _LEAST_COVER) | (found.origins & _BY_LONG_FORM.value > 0)
        kept = np.flatnonzero(~blocking | backed)
        #: The whole field, a row for each group and candidate, with its cheap features.
        self.group, self.concept = found.phrase[kept], found.concept[kept]
        self.features = Features(self.cell[leader][found.phrase], found.origins, values).take(kept)
        self.features.values["prior"] = self.snapshot.concepts.log_prior[self.concept]
        ic = self.snapshot.specificity["ic_sanchez"]
        self.features.values["breadth"] = np.nan_to_num(ic.value[ic.by_rank[0]] - ic.value[self.concept]) ** 0.5
        names, at = self.snapshot.concepts.name, readings.spans.take(leader)
        initial = batch.tokens.codes.take(batch.tokens.text_offsets[at.document] + at.start, mode="clip")[self.group]
        self.features.values["begins like its name"] = initial | 32 == names.utf8[names.offsets[self.concept]] | 32
        self._weigh_homonyms()
        values = self.features.values
        self.brevity = _BRIEF_ITEMS / (_BRIEF_ITEMS + np.diff(self.passages.item_offsets))
        values["topic of a short text"] = values["topic"] * self.brevity[places.passage][self.group]
        values["narrows the word's own term"] = values["like the word's own term"] * values["its terms go on"]

    def prospects(self, rough: Floats) -> tuple[Ints, Features]:
        """The groups of tentative spans, with the cheap features of each one's best candidate."""
        leader = self.field.leader
        offsets = group_offsets(self.group, len(leader))
        groups = np.flatnonzero(self.readings.tentative[leader] & (np.diff(offsets) > 0))
        best = best_of(offsets, rough)[groups]
        features = self.features.take(best)
        features.values.update(
            self._of_words(leader[groups]), score=rough[best], rivals=np.log(np.diff(offsets)[groups])
        )
        return groups, features

    def finalists(
        self, rough: Floats, hopeless: Ints, profiles: ProfileCache, similarity: SenseRelate, explain: bool
    ) -> Finalists:
        """The best of the field by `rough` scores, with all their features, for each mention outside those groups."""
        leader, readings = self.field.leader, self.readings
        offsets, mode = group_offsets(self.group, len(leader)), self.features.cell // len(SHAPES)
        behind = np.append(rough, 0)[best_of(offsets, rough)][self.group] - rough
        behind[np.isin(self.group, hopeless, kind="table")] = np.inf
        near = np.flatnonzero((behind <= SHORTLIST_MARGIN[mode]) | (self.features.origins & EXACT.value > 0))
        crowded = np.bincount(self.group[near])[self.group[near]] > SHORTLIST[mode[near]]
        some = near[crowded]
        crowded[crowded] = ranks_within(self.group[some], rough[some]) >= SHORTLIST[mode[some]]
        kept = near[~crowded]
        mention, place = members(group_offsets(self.group[kept], len(leader)), self.field.group)
        rows = kept[place]
        senses = Senses(group_offsets(mention, len(self.cell)), self.concept[rows])
        mentions, features = Mentions(readings.spans, senses, readings.given.missing), self.features.take(rows)
        places = self._places(np.arange(len(self.cell)), *senses)
        runs = profiles.runs(places.concept)
        for name, figure in zip(
            PROFILED, profile_fit(self.known, self.passages, places, runs, Detail.none()), strict=True
        ):
            features.values[name] = np.log1p(figure / SATURATING[name]) if name in SATURATING else figure
        # A sense whose profile is full of common words would gain from any text.
        size = np.diff(self.passages.item_offsets)[places.passage][mention]
        features.values["evidence that any text gives"] = np.log1p(runs.baseline * np.sqrt(size) / _BASELINE_SCALE)
        # Similarity is the costliest figure, and pays only where a word was asked about.
        asked, positions = mentions.take(np.flatnonzero(readings.mode != ALL_WORDS))
        features.values["similar terms"] = np.zeros(len(rows))
        features.values["similar terms"][positions], evidence = similarity.scores(self.batch, asked, explain=explain)
        evidence = evidence and evidence._replace(candidate=positions[evidence.candidate])
        return Finalists(mentions, features, places, evidence)

    def pull_of_other_uses(self, mentions: Mentions, scores: Floats) -> Floats:
        offsets, concept = mentions.senses
        pairs = self.field.habit[owners_of(offsets)] + concept.astype(np.uint64) * np.uint64(0xD6E8FEB86659FD93)
        _, same = np.unique(pairs, return_inverse=True)
        pull: Floats = HABIT * ((np.bincount(same, scores) / np.bincount(same))[same] - scores)
        return pull

    def winners(
        self, finalists: Finalists, scores: Floats, shares: Floats, neighbours: Neighbours
    ) -> tuple[Ints, Ints, Features]:
        """The mentions that have a candidate, the row of each one's best, and what says whether it is right."""
        offsets, readings = finalists.mentions.senses.offsets, self.readings
        contested = np.flatnonzero(np.diff(offsets))
        best = best_of(offsets, scores)[contested]
        share = shares[best]
        features = finalists.features.take(best)
        passage = finalists.places.passage[contested]
        is_term = features.origins & (EXACT | Origin.LONG_FORM).value > 0
        features.values.update(
            {name: values[contested] for name, values in neighbours.features().items()} | self._of_words(contested),
            share=np.log(share),
            lead=-np.log(1.02 - share),
        )
        features.values["context size"] = np.log1p(np.diff(self.passages.item_offsets)[passage])
        features.values["is a term"] = is_term
        features.values["long form is no term"] = (readings.long_stop[contested] > 0) & (
            features.origins & Origin.LONG_FORM.value == 0
        )
        features.values["topic of the best rival"] = self._best_rival_topic(
            contested, finalists.mentions.senses.concept[best]
        )
        features.values["rivals"] = np.log(
            np.bincount(self.group, minlength=len(self.field.leader))[self.field.group[contested]]
        )
        features.values["score"] = scores[best]
        features.values.update(subjects(self.known, finalists.mentions.senses.concept[best]))
        return contested, best, features

    def _of_words(self, mentions: Ints) -> dict[str, NDArray[Any]]:
        at = self.readings.spans.take(mentions)
        item = np.append(self.passages.token_item, -1)[at.stop - 1].clip(-1)
        stem, one_word = np.append(self.passages.feature, -1)[item], at.stop - at.first == 1
        rarity = np.where(stem < 0, 1, self.known.rarity[stem] / np.log(len(self.snapshot) + 1))
        return {
            "several words": ~one_word,
            "three words or more": at.stop - at.first > 2,
            "repeats": np.log(np.append(self.passages.weight, 1)[item]),
            "letters": np.log(at.end - at.start),
            "rarity": np.where(one_word, rarity, 1),
            "emphasis": np.append(self.known.emphasis, 0)[stem] * one_word,
        }

    def _weigh_homonyms(self) -> None:
        """A term that the topic does not support, against unrelated rivals that it does, is resolved as if asked."""
        is_term, topic = self.features.origins & EXACT.value > 0, self.features.values["topic"]
        term = np.full(len(self.field.leader), -1)
        by_topic = np.flatnonzero(is_term)[np.argsort(topic[is_term], kind="stable")]
        term[self.group[by_topic]] = by_topic
        rival = np.flatnonzero(~is_term & (term[self.group] >= 0))
        own = term[self.group[rival]]
        alike = self.features.values["like the word's own term"] = np.zeros(len(is_term), np.float32)
        alike[rival] = cosines(self.known.vectors.concept, self.concept[rival], self.concept[own])
        unsupported = (topic[own] < _NO_SUPPORT) & (self.features.values["usual sense of the word"][own] < _USUAL)
        strong = unsupported & (topic[rival] * (1 - alike[rival]) > _SUPPORT)
        # One rival is enough if the word heads its name, as with a common cold, and the topic is clearly for it.
        clear = (self.features.origins[rival] & _NAMESAKE.value == _NAMESAKE.value) & (alike[rival] < _UNLIKE)
        clear &= topic[rival] * (1 - alike[rival]) - topic[own].clip(0) > _CLEAR_SUPPORT
        clear &= self.features.cell[rival] // len(SHAPES) != GIVEN
        tried = np.flatnonzero(strong | clear)
        kinship = SnapshotEngine(self.snapshot).similarities(
            self.concept[rival[tried]], self.concept[own[tried]], Comparison()
        )
        tried = tried[~(kinship > 0)]
        strong_rivals, clear_rivals = (
            np.bincount(self.group[rival[tried]], it[tried], len(term)) for it in (strong, clear)
        )
        self.features.origins[clear_rivals[self.group] > 0] &= ~np.uint32(Origin.SAME_SPELLING | Origin.SAME_CASE)
        doubted = (strong_rivals >= _FEWEST_HOMONYMS) | (clear_rivals > 0)
        reopened = self.reopened = doubted[self.field.group] & (self.readings.mode == ALL_WORDS)
        self.cell[reopened] = ASKED * len(SHAPES) + self.readings.shape[reopened]
        self.features.cell[:] = self.cell[self.field.leader][self.group]

    def _best_rival_topic(self, mentions: Ints, winners: Ints) -> Floats:
        """In the whole field, since a rival that suits the context may have missed the shortlist."""
        group = self.field.group[mentions]
        winner = np.full(len(self.field.leader), -1)
        winner[group] = winners
        topic = self.features.values["topic"].clip(0) * (self.concept != winner[self.group])
        return topic[best_of(group_offsets(self.group, len(winner)), topic.astype(np.float64))[group]]

    def _places(self, mentions: Ints, offsets: Ints, concept: Ints) -> Places:
        readings = self.readings
        first, stop = readings.spans.first[mentions], readings.spans.stop[mentions]
        passage = self.passages.of(self.batch.tokens, readings.spans.take(mentions))
        long_form = readings.long_first[mentions], readings.long_stop[mentions]
        return Places(
            passage,
            first,
            stop,
            readings.phrases.key[mentions],
            *long_form,
            readings.mode[mentions] != ALL_WORDS,
            offsets,
            concept,
        )
