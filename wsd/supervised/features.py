"""What stands around a mention, as hashed features. A feature's kind is in the lowest bits of its key."""

from collections.abc import Collection, Iterator
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wsd.arrays import Bools, Floats, Hashes, Ints, stacked
from wsd.arrays.keys import hash_texts
from wsd.arrays.ragged import members, owners_of
from wsd.mentions import Batch
from wsd.snapshot import Snapshot
from wsd.spans import Spans, asked_spans
from wsd.supervised import word_classes as classes
from wsd.text.phrases import phrases_at
from wsd.text.stems import content_stems
from wsd.text.tokens import JOINING, SENTENCE

KIND_MASK, HALF_BITS = np.uint64(15), np.uint64(30)
#: Places around the mention, which is 0, whose words make one collocation.
COLLOCATIONS = ((-1,), (1,), (-2,), (2,), (-2, -1), (-1, 1), (1, 2), (-3, -2, -1), (1, 2, 3))
_NEAR = 12
_LONG_WORD, _BEGINNING = 7, 5
#: A word next to the mention counts this much more than a distant one.
_NEARNESS = 6


class Kind(IntEnum):
    FORM = 0
    FORMS = 1
    LEMMAS = 2
    CLASSES = 3
    NEAREST = 4
    SYNTAX = 5
    WINDOW = 6
    #: Beside any use of the word in the document.
    ANY_USE = 7
    UNIGRAM = 8
    BIGRAM = 9
    CONCEPT = 10
    HEADING = 11
    ANCESTOR = 12
    #: Words again: as part of the first sentence, which is often a title, and by their beginnings alone.
    OUTLINE = 13
    #: And again, to be compared by their latent vectors.
    TOPIC = 14
    NEAR_TOPIC = 15


TOPICS = (Kind.TOPIC, Kind.NEAR_TOPIC)


class Features(NamedTuple):
    """A row each time that a feature is seen. `first` and `stop` are its tokens, or -1."""

    example: Ints
    key: Hashes
    value: Floats
    first: Ints
    stop: Ints


def kinds_of(keys: Hashes) -> Ints:
    return (keys & KIND_MASK).astype(np.int64)


def observe(snapshot: Snapshot, batch: Batch, groups: Collection[str]) -> Features:
    """Each document of the batch is one example, with a span."""
    [at] = asked_spans(batch.documents, batch.tokens)
    context = _Context(snapshot, batch, at)
    parts: list[Features] = []
    if "linguistic" in groups:
        parts += [*context.collocations(), *context.neighbours(), *context.words(), *context.outline()]
    if "concepts" in groups:
        parts.append(context.concepts())
    if "knowledge" in groups:
        parts += context.background()
    if "headings" in groups:
        parts.append(context.headings())
    return stacked(parts)


def _features(kind: Kind, example: Ints, key: Hashes, first: Ints, stop: Ints, value: Floats | float = 1.0) -> Features:
    marked = key & ~KIND_MASK | np.uint64(kind)
    return Features(example, marked, np.broadcast_to(value, len(key)).astype(np.float32), first, stop)


def _mixed(first: Hashes, second: Hashes | int) -> Hashes:
    """Model files hold these hashes, so this must stay as it is whatever the term index comes to use."""
    mixed = (first * np.uint64(0x9E3779B97F4A7C15) + np.asarray(second, np.uint64)) * np.uint64(0xD6E8FEB86659FD93)
    return mixed ^ mixed >> np.uint64(32)


class _Context:
    def __init__(self, snapshot: Snapshot, batch: Batch, at: Spans) -> None:
        self.snapshot, self.batch, self.at, self.tokens = snapshot, batch, at, batch.tokens
        self.every, self.owner = np.arange(len(at.first)), owners_of(batch.tokens.offsets)
        self.stems, self.classes = content_stems(self.tokens), classes.word_classes(self.tokens)
        self.sentence = np.cumsum(self.tokens.gap & SENTENCE > 0)
        place = np.arange(len(self.owner))
        self.distance = np.maximum(at.first[self.owner] - place, place - at.stop[self.owner] + 1)
        self.after = place >= at.stop[self.owner]
        own_sentence = self.sentence.take(at.first, mode="clip")[self.owner]
        self.beside = (self.sentence == own_sentence) & (self.distance > 0)

    def collocations(self) -> Iterator[Features]:
        tokens, at = self.tokens, self.at
        own = phrases_at(tokens, at.first, at.stop)
        gaps = np.append(tokens.gap, SENTENCE).astype(np.uint64)
        for salt, form in enumerate((own.written, own.spelling, gaps[at.first], gaps[at.stop])):
            yield _features(Kind.FORM, self.every, _mixed(form, salt), at.first, at.stop)
        layers = {Kind.FORMS: tokens.spelling, Kind.LEMMAS: tokens.stem, Kind.CLASSES: self.classes.astype(np.uint64)}
        for kind, words in layers.items():
            for places in COLLOCATIONS:
                yield self._collocation(kind, words, places, at.first, at.stop)
        # One sense per discourse: what stands beside the word's other uses speaks for this one.
        length = (at.stop - at.first)[self.owner]
        first = np.flatnonzero((tokens.key == tokens.key.take(at.first, mode="clip")[self.owner]) & (self.distance > 0))
        first = first[first + length[first] <= tokens.offsets[self.owner[first] + 1]]
        first = first[phrases_at(tokens, first, first + length[first]).key == own.key[self.owner[first]]]
        first = np.append(first, at.first[at.first < at.stop])
        stop, example = first + length[first], self.owner[first]
        for places in COLLOCATIONS[:4]:
            yield self._collocation(Kind.ANY_USE, tokens.stem, places, first, stop, example)
        for salt, form in enumerate((tokens.written[first], gaps[first], gaps[stop])):
            yield _features(Kind.ANY_USE, example, _mixed(form, salt), first, stop)

    def _collocation(
        self, kind: Kind, words: Hashes, places: tuple[int, ...], first: Ints, stop: Ints, example: Ints | None = None
    ) -> Features:
        """Past either end of the sentence stands a word of its own."""
        key, sentence = np.zeros(len(first), np.uint64), self.sentence.take(first, mode="clip")
        low, high = first, stop
        for place in places:
            token = first + place if place < 0 else stop + place - 1
            inside = (token >= 0) & (token < len(words)) & (self.sentence.take(token, mode="clip") == sentence)
            key = _mixed(_mixed(key, place + 4), np.where(inside, words.take(token, mode="clip"), np.uint64(99)))
            low, high = np.minimum(low, np.where(inside, token, low)), np.maximum(high, np.where(inside, token + 1, 0))
        return _features(kind, self.every if example is None else example, key, low, high)

    def neighbours(self) -> Iterator[Features]:
        content, word_class = self.stems > 0, self.classes
        is_verb = np.isin(word_class, (classes.VERB, classes.PARTICIPLE, classes.GERUND))
        yield self._nearest(Kind.NEAREST, 0, content & ~self.after)
        yield self._nearest(Kind.NEAREST, 1, content & self.after)
        yield self._nearest(Kind.SYNTAX, 0, is_verb & ~self.after)
        yield self._nearest(Kind.SYNTAX, 1, is_verb & self.after)
        yield self._nearest(Kind.SYNTAX, 2, (word_class == classes.PREPOSITION) & ~self.after)
        # A noun phrase is a run of nouns and their modifiers, and its last word is its head.
        nominal = np.isin(word_class, (classes.NOUN, classes.PLURAL, classes.ADJECTIVE, classes.NAME)) | (
            self.distance < 1
        )
        phrase = np.cumsum(~nominal | ~np.roll(nominal, 1) | (self.tokens.gap & ~np.uint8(JOINING) > 0))
        in_phrase = phrase == phrase.take(self.at.first, mode="clip")[self.owner]
        is_head = nominal & (np.append(phrase[1:], 0) != phrase)
        yield self._nearest(Kind.SYNTAX, 3, in_phrase & is_head)
        yield self._nearest(Kind.SYNTAX, 4, ~in_phrase & is_head & ~self.after)
        yield self._nearest(Kind.SYNTAX, 5, ~in_phrase & is_head & self.after)
        token = np.flatnonzero(content & self.beside & (self.distance <= _NEAR))
        yield _features(Kind.WINDOW, self.owner[token], self.stems[token], token, token + 1, 1 / self.distance[token])

    def _nearest(self, kind: Kind, salt: int, wanted: Bools) -> Features:
        token = np.flatnonzero(wanted & self.beside & (self.distance <= _NEAR))
        token = token[np.argsort(self.distance[token], kind="stable")]
        example, nearest = np.unique(self.owner[token], return_index=True)
        token = token[nearest]
        return _features(kind, example, _mixed(self.tokens.stem[token], salt), token, token + 1)

    def words(self) -> Iterator[Features]:
        stems, (token, rarity) = self.stems, self._content
        weight = rarity * (1 + _NEARNESS / self.distance[token])
        yield _features(Kind.UNIGRAM, self.owner[token], stems[token], token, token + 1, weight)
        token = np.flatnonzero((stems[:-1] > 0) & (stems[1:] > 0) & (self.tokens.gap[1:] & ~np.uint8(JOINING) == 0))
        # Each word keeps its own bits, so that a bigram's log-likelihood can be had from the keys alone.
        left, right = (stems[token + step] >> np.uint64(64) - HALF_BITS for step in (0, 1))
        yield _features(Kind.BIGRAM, self.owner[token], (left << HALF_BITS | right) << np.uint64(4), token, token + 2)

    def outline(self) -> Iterator[Features]:
        tokens, (content, _) = self.tokens, self._content
        token = content[self.sentence[content] == self.sentence[tokens.offsets[self.owner[content]]]]
        yield _features(Kind.OUTLINE, self.owner[token], self.stems[token], token, token + 1)
        token = content[tokens.end[content] - tokens.start[content] >= _LONG_WORD]
        key = np.zeros(len(token), np.uint64)
        for place in range(_BEGINNING):
            key = _mixed(key, (tokens.codes[tokens.start[token] + place] | 32).astype(np.uint64))
        yield _features(Kind.OUTLINE, self.owner[token], key, token, token + 1)

    def concepts(self) -> Features:
        """Every concept that a term may name, undisambiguated, as MetaMap's were in the paper."""
        concept, first, stop = self._named
        return _features(Kind.CONCEPT, self.owner[first], self._id_keys(concept), first, stop)

    def background(self) -> Iterator[Features]:
        """What the vocabulary knows of the context, which carries over to words that no example held."""
        (concept, first, stop), snapshot = self._named, self.snapshot
        use, place = members(snapshot.ancestors.offsets, concept)
        above = snapshot.ancestors.concept[place]
        ic = np.nan_to_num(snapshot.specificity["ic_sanchez"].value[above])
        yield _features(Kind.ANCESTOR, self.owner[first][use], self._id_keys(above), first[use], stop[use], ic)
        token, rarity = self._content
        yield _features(Kind.TOPIC, self.owner[token], self.stems[token], token, token + 1, rarity**2)
        near = self.distance[token] <= _NEAR
        token, weight = token[near], rarity[near] ** 2 / self.distance[token[near]]
        yield _features(Kind.NEAR_TOPIC, self.owner[token], self.stems[token], token, token + 1, weight)

    @cached_property
    def _content(self) -> tuple[Ints, Floats]:
        """The content words but for the mention, and how rare the vocabulary finds each."""
        known, token = self.snapshot.knowledge, np.flatnonzero((self.stems > 0) & (self.distance > 0))
        row = known.stems.rows(self.stems[token])
        return token, np.where(row < 0, np.log(len(self.snapshot) + 1), known.rarity[row])

    @cached_property
    def _named(self) -> tuple[Ints, Ints, Ints]:
        first, stop, _, (offsets, concept) = self.batch.matches
        return concept, first[owners_of(offsets)], stop[owners_of(offsets)]

    def _id_keys(self, concepts: Ints) -> Hashes:
        """By id, since rows change with every load."""
        distinct, places = np.unique(concepts, return_inverse=True)
        return hash_texts(self.snapshot.concepts.id.take(distinct))[places]

    def headings(self) -> Features:
        lists = [document.headings for document in self.batch.documents]
        example = np.repeat(self.every, list(map(len, lists)))
        nowhere = np.full(len(example), -1)
        return _features(
            Kind.HEADING, example, hash_texts(it.casefold() for some in lists for it in some), nowhere, nowhere
        )
