"""The kinds of thing that the uses of a word call for."""

import numpy as np

from wsd.arrays import Floats, Ints, compiled
from wsd.arrays.ragged import members
from wsd.knowledge import Kinds
from wsd.mentions import Batch
from wsd.methods.walk.field import Field
from wsd.methods.walk.frames import fitted_frames
from wsd.methods.walk.passages import Passages
from wsd.methods.walk.readings import ALL_WORDS, Readings
from wsd.text.phrases import phrases_at
from wsd.text.tokens import Tokens

# Uses of one word repeat each other's evidence, so a sum of n is divided by n to this power.
_POOLING = 0.8


def expectations(
    batch: Batch, kinds: Kinds, readings: Readings, passages: Passages, field: Field
) -> tuple[Floats, Floats]:
    """The evidence for each kind, by mention, and by group from all the uses of its word in the passage."""
    at = readings.spans
    group, first, stop = _other_uses(batch.tokens, readings, passages, field)
    expected = fitted_frames().expected(batch, kinds, np.append(at.first, first), np.append(at.stop, stop))
    groups = np.append(field.group, group)
    weight = (np.bincount(groups) ** -_POOLING).astype(np.float32)
    return expected[: len(at.first)], _pooled(expected, groups, weight)


def _other_uses(tokens: Tokens, readings: Readings, passages: Passages, field: Field) -> tuple[Ints, Ints, Ints]:
    """Those that are no mentions themselves."""
    at = readings.spans
    asked = np.flatnonzero(((readings.mode != ALL_WORDS) & (at.first < at.stop))[field.leader])
    leader = field.leader[asked]
    passage = passages.at(at.first[leader])
    which, first = members(passages.token_offsets, passage)
    stop = first + (at.stop - at.first)[leader][which]
    alike = (tokens.key[first] == tokens.key[at.first[leader]][which]) & (
        stop <= passages.token_offsets[passage + 1][which]
    )
    which, first, stop = which[alike], first[alike], stop[alike]
    same = (phrases_at(tokens, first, stop).key == readings.phrases.key[leader][which]) & ~np.isin(first, at.first)
    return asked[which[same]], first[same], stop[same]


@compiled
def _pooled(expected: Floats, groups: Ints, weight: Floats) -> Floats:
    sums = np.zeros((len(weight), expected.shape[1]), np.float32)
    for use, group in enumerate(groups):
        for kind in range(expected.shape[1]):
            sums[group, kind] += weight[group] * expected[use, kind]
    return sums
