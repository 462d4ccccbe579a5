"""What kind of thing the words beside a mention call for: an illness after "suffers from", a substance before "mg"."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags, Floats, Hashes, Ints, compiled, inlined
from wsd.arrays.keys import KeyTable, mix
from wsd.arrays.ragged import spans
from wsd.arrays.store import map_arrays
from wsd.knowledge import Kinds
from wsd.mentions import Batch
from wsd.methods.walk.model import FITTED
from wsd.text.tokens import CASELESS, HYPHEN, SENTENCE, SPACE
from wsd.text.words import ACRONYM, NUMBER, ONE_LETTER, STOP

#: A stored weight counts this much, in log-odds.
FRAME_UNIT = 1 / 40
_CUES = 15
# The farthest that a content word is looked for, in tokens.
_REACH = 8
_NO_TERM, _ONE = 100, np.uint64(1)
_EDGE, _A_NUMBER, _AN_ACRONYM = (np.uint64(it) for it in range(1, 4))


class Frames(NamedTuple):
    """A multinomial logit from cues to kinds."""

    cues: KeyTable
    weights: NDArray[np.int8]
    #: The chance of each kind when nothing is known.
    prior: Floats

    def expected(self, batch: Batch, kinds: Kinds, first: Ints, stop: Ints) -> Floats:
        """For each span and kind, the log of how much likelier its neighbours make that kind."""
        rows = self.cues.rows(frame_cues(batch, kinds, first, stop).ravel()).reshape(-1, _CUES)
        odds = _summed(self.weights, rows) * np.float32(FRAME_UNIT)
        # Not a matrix product, whose last digit would depend on the shape of the batch.
        odds -= np.log(np.einsum("sk,k->s", np.exp(odds), self.prior))[:, None]
        return odds


@cache
def fitted_frames() -> Frames:
    return map_arrays(Frames, FITTED, "frames")


def frame_cues(batch: Batch, kinds: Kinds, first: Ints, stop: Ints) -> Hashes:
    """For each span, hashes of the words, punctuation and kinds of term around it. Its own words are not read."""
    tokens, (term_first, term_stop, _, senses) = batch.tokens, batch.matches
    term, token = spans(term_first, term_stop)
    kind = np.full(len(tokens.gap), _NO_TERM, np.uint8)
    kind[token] = kinds.kind[senses.concept[senses.offsets[:-1]]][term]
    return _cues(tokens.gap, tokens.flags, tokens.spelling, tokens.stem, kind, first.astype(int), stop.astype(int))


@compiled
def _cues(
    gaps: Flags, flags: Flags, spellings: Hashes, stems: Hashes, kinds: Flags, firsts: Ints, stops: Ints
) -> Hashes:
    cues = np.zeros((len(firsts), _CUES), np.uint64)
    # For each side: the two nearest words, and the two nearest content words with the kinds of their terms.
    kind = np.empty((2, 2), np.uint64)
    words, content, gap = np.empty((2, 2), np.uint64), np.empty((2, 2), np.uint64), np.empty(2, np.uint64)
    for span in range(len(firsts)):
        first, stop = firsts[span], stops[span]
        if first == stop:
            continue
        for side in range(2):
            token, step = (stop - 1, 1) if side else (first, -1)
            words[side, 0] = words[side, 1] = content[side, 0] = content[side, 1] = _EDGE
            kind[side, 0] = kind[side, 1] = _NO_TERM + 1
            gap[side], found = _gap_at(gaps, token + side) & ~SPACE, 0
            for distance in range(_REACH):
                if found == 2 or _gap_at(gaps, token + side) == SENTENCE:
                    break
                token += step
                if distance < 2:
                    words[side, distance] = _word(flags[token], spellings[token])
                if not flags[token] & (STOP | NUMBER | ONE_LETTER):
                    # The lowest bit says whether it is the very next word.
                    content[side, found] = stems[token] << _ONE | np.uint64(distance == 0)
                    kind[side, found] = kinds[token]
                    found += 1
        before, after = mix(gap[0], words[0, 0]), mix(gap[1], words[1, 0])
        ends_phrase = np.uint64(gap[1] > HYPHEN or flags[stop] & STOP > 0)
        for number, cue in enumerate(
            (
                before,
                after,
                mix(before, words[0, 1]),
                mix(after, words[1, 1]),
                mix(before, after),
                mix(before, ends_phrase),
                mix(mix(before, words[0, 1]), ends_phrase),
                mix(before if content[0, 0] & _ONE == 0 else gap[0], kind[0, 0]),
                mix(after if content[1, 0] & _ONE == 0 else gap[1], kind[1, 0]),
                mix(content[0, 0], kind[0, 1]),
                mix(content[1, 0], kind[1, 1]),
                content[0, 0],
                content[1, 0],
                content[0, 1],
                content[1, 1],
            )
        ):
            cues[span, number] = mix(np.uint64(number + 1), cue)
    return cues


@inlined
def _gap_at(gaps: Flags, token: int) -> int:
    return SENTENCE if token == len(gaps) or gaps[token] & SENTENCE else int(gaps[token])


@inlined
def _word(flags: int, spelling: np.uint64) -> np.uint64:
    return _A_NUMBER if flags & NUMBER else _AN_ACRONYM if flags & (ACRONYM | CASELESS) == ACRONYM else spelling


@compiled
def _summed(weights: NDArray[np.int8], rows: Ints) -> Ints:
    sums = np.zeros((len(rows), weights.shape[1]), np.int16)
    for span in range(len(rows)):
        for row in rows[span]:
            if row >= 0:
                for kind in range(weights.shape[1]):
                    sums[span, kind] += weights[row, kind]
    return sums
