"""One batch's way from a field of candidates to features, scores and confidences."""

from functools import partial
from typing import NamedTuple

import numpy as np

from wsd.arrays import Floats, Ints
from wsd.arrays.keys import distinct
from wsd.arrays.ragged import best_of, group_offsets, members, owners_of, ranks_within
from wsd.knowledge.profiles import ProfileCache
from wsd.mentions import Batch, MentionFinder, Mentions
from wsd.methods import Evidence
from wsd.methods.senserelate import SenseRelate
from wsd.methods.walk.causes import blame
from wsd.methods.walk.context import Detail, Places
from wsd.methods.walk.expectations import expectations
from wsd.methods.walk.field import gather_field
from wsd.methods.walk.grammar import Neighbours
from wsd.methods.walk.homonyms import NAMESAKE, doubts
from wsd.methods.walk.model import Features, Model
from wsd.methods.walk.passages import read_passages
from wsd.methods.walk.profile_fit import BASELINE, PROFILED, SATURATING, profile_fit
from wsd.methods.walk.readings import ALL_WORDS, ASKED, GIVEN, SHAPES, WORD, read_spans
from wsd.methods.walk.subjects import subjects
from wsd.methods.walk.tentative import guesses
from wsd.methods.walk.topic_fit import TOPICAL, topical_fit
from wsd.methods.walk.word_features import word_features
from wsd.spans import Spans
from wsd.text.matching import Senses
from wsd.text.origins import EXACT, STANDS_FOR_TERM, Origin

#: How many candidates are shortlisted, by mode, and how far behind the best in log-odds they may be.
SHORTLIST = np.array([10**9, 16, 4])
SHORTLIST_MARGIN = np.array([np.inf, np.inf, 3.0])
#: How far a score is drawn towards those of the word's other uses: one sense per discourse.
HABIT = 0.6
# A candidate must share this much of a long form that is no term. Otherwise the long form blocks it.
_LEAST_COVER = 0.5
_BY_LONG_FORM = Origin.LONG_FORM | Origin.LIKE_LONG_FORM | Origin.END_OF_LONG_FORM
# A passage of this many items counts as half brief.
_BRIEF_ITEMS = 12
# With nothing else to go on, the words beside a word count this many times more. An acronym's count fully anyway.
_ALONE = 3.0


class Finalists(NamedTuple):
    mentions: Mentions
    features: Features
    places: Places
    similarity: Evidence | None


class Contest:
    def __init__(self, finder: MentionFinder, batch: Batch, model: Model | None = None) -> None:
        """With no model to drop the unpromising, every guess is followed up."""
        self.snapshot, self.batch = finder.snapshot, batch
        known = self.known = self.snapshot.knowledge
        self.passages = read_passages(known, batch)
        readings = self.readings = read_spans(finder, batch, partial(self._guesses, model))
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
        self.brevity = _BRIEF_ITEMS / (_BRIEF_ITEMS + np.diff(self.passages.item_offsets))
        self._add_cheap_features(places.passage[self.group])
        self._weigh_homonyms(places.passage[self.group])

    def finalists(self, rough: Floats, profiles: ProfileCache, similarity: SenseRelate, explain: bool) -> Finalists:
        """The best of the field by `rough` scores, with all their features, for each mention."""
        leader, readings = self.field.leader, self.readings
        offsets, mode = group_offsets(self.group, len(leader)), self.features.mode
        behind = np.append(rough, 0)[best_of(offsets, rough)][self.group] - rough
        near = np.flatnonzero((behind <= SHORTLIST_MARGIN[mode]) | (self.features.origins & EXACT.value > 0))
        crowded = np.bincount(self.group[near])[self.group[near]] > SHORTLIST[mode[near]]
        many = near[crowded]
        crowded[crowded] = ranks_within(self.group[many], rough[many]) >= SHORTLIST[mode[many]]
        kept = near[~crowded]
        mention, place = members(group_offsets(self.group[kept], len(leader)), self.field.group)
        rows = kept[place]
        senses = Senses(group_offsets(mention, len(self.cell)), self.concept[rows])
        mentions, features = Mentions(readings.spans, senses, readings.given.missing), self.features.take(rows)
        places = self._places(np.arange(len(self.cell)), *senses)
        features.values.update(self._profile_features(places, profiles))
        # Similarity is the costliest figure, and pays only where a word was asked about.
        asked, positions = mentions.take(np.flatnonzero(readings.mode != ALL_WORDS))
        features.values["similar terms"] = np.zeros(len(rows))
        features.values["similar terms"][positions], evidence = similarity.scores(self.batch, asked, explain=explain)
        evidence = evidence and evidence._replace(candidate=positions[evidence.candidate])
        return Finalists(mentions, features, places, evidence)

    def pull_of_other_uses(self, mentions: Mentions, scores: Floats) -> Floats:
        offsets, concept = mentions.senses
        pairs = self.field.habit[owners_of(offsets)] + concept.astype(np.uint64) * np.uint64(0xD6E8FEB86659FD93)
        same, _ = distinct(pairs)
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
            {name: values[contested] for name, values in neighbours.features().items()}
            | word_features(self.known, self.passages, readings.spans.take(contested)),
            share=np.log(share),
            lead=-np.log(1.02 - share),
        )
        features.values["context size"] = np.log1p(np.diff(self.passages.item_offsets)[passage])
        features.values["is a term"] = is_term
        features.values["settled"] = features.values[BASELINE] == 0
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
        kind = self.snapshot.kinds.kind[finalists.mentions.senses.concept[best]]
        features.values["words beside this use"] = self.expected[contested, kind]
        features.values.update(subjects(kind))
        return contested, best, features

    def _guesses(self, model: Model | None, certain: Spans) -> Spans:
        found = self.guesses = guesses(self.snapshot, self.batch, self.passages, certain)
        return found.spans.take(found.is_acronym | model.promising(found.inputs)) if model else found.spans

    def _add_cheap_features(self, passage: Ints) -> None:
        """`passage` is that of each candidate."""
        snapshot, tokens, values = self.snapshot, self.batch.tokens, self.features.values
        ic, names = snapshot.specificity["ic_sanchez"], snapshot.concepts.name
        at = self.readings.spans.take(self.field.leader)
        initial = tokens.codes.take(tokens.text_offsets[at.document] + at.start, mode="clip")[self.group]
        self.expected, pooled = expectations(self.batch, snapshot.kinds, self.readings, self.passages, self.field)
        is_harm = snapshot.kinds.is_drug_harm[self.concept] & (
            self.features.origins & (EXACT | STANDS_FOR_TERM).value > 0
        )
        values["prior"] = snapshot.concepts.log_prior[self.concept]
        values["breadth"] = np.nan_to_num(ic.value[ic.by_rank[0]] - ic.value[self.concept]) ** 0.5
        values["begins like its name"] = initial | 32 == names.utf8[names.offsets[self.concept]] | 32
        alone = 1 + _ALONE * self.brevity[passage] ** 4 * (self.features.cell % len(SHAPES) == WORD)
        values["words beside it"] = pooled[self.group, snapshot.kinds.kind[self.concept]] * alone
        blamed = values["a drug is blamed"] = np.zeros(len(is_harm), np.float32)
        blamed[is_harm] = blame(snapshot, self.batch, self.passages, passage[is_harm], self.concept[is_harm])
        values["topic of a short text"] = values["topic"] * self.brevity[passage]

    def _weigh_homonyms(self, passage: Ints) -> None:
        features, leader = self.features, self.field.leader
        ends_term = np.append(self.batch.matches.stop, -1)[self.readings.enclosing] == self.readings.spans.stop
        found = doubts(self.snapshot, ends_term[leader], self.group, self.concept, features, self.brevity[passage])
        features.values["like the word's own term"] = found.alike
        features.values["narrows the word's own term"] = found.alike * features.values["its terms go on"]
        features.values["unrelated term that it ends"] = found.is_spelt_out
        # The term then competes as one more concept that the word heads.
        features.origins[found.is_outdone] = NAMESAKE.value
        reopened = self.reopened = found.is_doubted[self.field.group] & (self.readings.mode == ALL_WORDS)
        self.cell[reopened] = ASKED * len(SHAPES) + self.readings.shape[reopened]
        features.cell[:] = self.cell[leader][self.group]

    def _profile_features(self, places: Places, profiles: ProfileCache) -> dict[str, Floats]:
        """They are 0 for a term with no close rival, which has nothing to settle and is judged by its topic."""
        settled = (np.diff(places.offsets) == 1) & (self.cell // len(SHAPES) == ALL_WORDS) & ~self.readings.tentative
        mention = owners_of(places.offsets)
        read, figures = np.flatnonzero(~settled[mention]), np.zeros((len(PROFILED) + 1, len(mention)), np.float32)
        some = places._replace(offsets=group_offsets(mention[read], len(settled)), concept=places.concept[read])
        runs = profiles.runs(some.concept)
        figures[:-1, read] = profile_fit(self.known, self.passages, some, runs, Detail.none())
        # A sense whose profile is full of common words would gain from any text.
        figures[-1, read] = runs.baseline * np.sqrt(np.diff(self.passages.item_offsets)[places.passage][mention[read]])
        return {
            name: np.log1p(figure / SATURATING[name]) if name in SATURATING else figure
            for name, figure in zip((*PROFILED, BASELINE), figures, strict=True)
        }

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
