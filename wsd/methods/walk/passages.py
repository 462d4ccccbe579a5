"""Contexts: each document in passages, and each passage as a list of its distinct features."""

from typing import NamedTuple

import numpy as np

from wsd.arrays import Floats, Hashes, Ints, compiled
from wsd.arrays.ragged import spans
from wsd.knowledge import Knowledge
from wsd.mentions import Batch
from wsd.spans import Spans
from wsd.text.matching import Matches
from wsd.text.stems import content_stems
from wsd.text.tokens import SENTENCE, Tokens

# A long abstract is one passage. Beyond that, topics drift and the cost would not stay linear.
PASSAGE_TOKENS = 600


class Passages(NamedTuple):
    #: The tokens of passage `p` are `token_offsets[p]` up to `token_offsets[p + 1]`; likewise its items.
    token_offsets: Ints
    item_offsets: Ints
    #: Each token's item, -1 if its stem is not in the vocabulary, and -2 if it has no content.
    token_item: Ints
    #: For each item: its feature, its damped count, and the tokens of its first use.
    feature: Ints
    weight: Floats
    first: Ints
    stop: Ints
    #: For a concept that only one phrase names, that phrase's key; else 0.
    key: Hashes

    def at(self, tokens: Ints) -> Ints:
        last = len(self.token_offsets) - 2
        return (np.searchsorted(self.token_offsets, tokens, side="right") - 1).clip(0, last)

    def items(self, tokens: Ints) -> Ints:
        """-1 for a token that has none."""
        return np.append(self.token_item, -1)[tokens].clip(-1)

    def stems(self, tokens: Ints) -> Ints:
        return np.append(self.feature, -1)[self.items(tokens)]

    def of(self, tokens: Tokens, spans: Spans) -> Ints:
        """A span with no tokens belongs to its own document, not to the one that follows."""
        return self.at(np.minimum(spans.first, tokens.offsets[spans.document + 1] - 1))


def read_passages(knowledge: Knowledge, batch: Batch) -> Passages:
    stems = content_stems(batch.tokens)
    rows = np.where(stems > 0, knowledge.stems.rows(stems), -2)
    offsets, slots = _passage_offsets(batch), np.zeros(len(knowledge.background), np.int32)
    return Passages(offsets, *_items(offsets, rows, batch.matches, len(knowledge.stems.keys), slots))


def _passage_offsets(batch: Batch) -> Ints:
    """Equal parts of each document, moved on to the start of a sentence if one is near."""
    offsets = batch.tokens.offsets
    lengths = np.diff(offsets)
    parts = np.maximum(-(-lengths // PASSAGE_TOKENS), 1)
    document, number = spans(np.zeros_like(parts), parts)
    cuts = offsets[document] + lengths[document] * number // parts[document]
    sentences = np.append(np.flatnonzero(batch.tokens.gap & SENTENCE > 0), offsets[-1])
    moved = sentences[np.searchsorted(sentences, cuts)]
    return np.append(np.where(moved - cuts < PASSAGE_TOKENS // 6, moved, cuts), offsets[-1])


@compiled
def _items(
    offsets: Ints, stems: Ints, matches: Matches, first_concept: int, slots: Ints
) -> tuple[Ints, Ints, Ints, Floats, Ints, Ints, Hashes]:
    most = len(stems) + len(matches.senses.concept)
    item_offsets, token_item = np.zeros(len(offsets), np.int64), stems.copy()
    feature, first, stop = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most, np.int64)
    count, key = np.zeros(most, np.float32), np.zeros(most, np.uint64)
    items = match = 0
    for passage in range(len(offsets) - 1):
        # A slot holds an item's number plus 1, and is out of date if that is before the passage's first.
        fresh = items
        for token in range(offsets[passage], offsets[passage + 1]):
            if stems[token] >= 0:
                if slots[stems[token]] <= fresh:
                    feature[items], first[items], stop[items] = stems[token], token, token + 1
                    items += 1
                    slots[stems[token]] = items
                token_item[token] = slots[stems[token]] - 1
                count[token_item[token]] += 1
        while match < len(matches.first) and matches.first[match] < offsets[passage + 1]:
            start, end = matches.senses.offsets[match], matches.senses.offsets[match + 1]
            for sense in range(start, end):
                concept = first_concept + matches.senses.concept[sense]
                if slots[concept] <= fresh:
                    feature[items], first[items], stop[items] = concept, matches.first[match], matches.stop[match]
                    key[items] = matches.phrases.key[match]
                    items += 1
                    slots[concept] = items
                item = slots[concept] - 1
                count[item] += 1 / (end - start)
                if key[item] != matches.phrases.key[match]:
                    key[item] = 0
            match += 1
        item_offsets[passage + 1] = items
    return item_offsets, token_item, feature[:items], np.sqrt(count[:items]), first[:items], stop[:items], key[:items]
