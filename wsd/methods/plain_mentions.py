"""Mentions and candidates for the published methods, which propose none of their own."""

import numpy as np

from wsd.arrays.ragged import group_offsets, merged, owners_of
from wsd.knowledge.candidates import Candidates, joined, proposed_as_acronym, proposed_as_word
from wsd.mentions import Batch, MentionFinder, Mentions
from wsd.text.matching import Senses, senses_of
from wsd.text.origins import Origin
from wsd.text.phrases import phrases_at
from wsd.text.words import ACRONYM

_MOST_PROPOSALS = 10


def plain_mentions(finder: MentionFinder, batch: Batch) -> Mentions:
    """The given candidates; else the concepts that the words name; else the likeliest proposals."""
    snapshot, spans = finder.snapshot, finder.spans(batch)
    given, phrases = finder.given(batch, spans), phrases_at(batch.tokens, spans.first, spans.stop)
    offsets, concepts = senses_of(snapshot.terms, phrases)
    most = _MOST_PROPOSALS * (np.diff(offsets) == 0)
    found = joined(
        Candidates.of(owners_of(offsets), concepts, Origin.TERM),
        proposed_as_word(snapshot.proposals, phrases, most),
        proposed_as_acronym(snapshot.proposals, phrases, most * (phrases.flags & ACRONYM > 0)),
    )
    fixed = Candidates.of(given.mention, given.concept, Origin.TERM)
    mention, concept, _ = merged(*joined(fixed, found.where(~given.is_given[found.phrase])))
    return Mentions(spans, Senses(group_offsets(mention, len(spans.first)), concept), given.missing)
