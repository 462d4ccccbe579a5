"""What a span's own words say about the chance that it names a concept."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd.knowledge import Knowledge
from wsd.methods.walk.passages import Passages
from wsd.spans import Spans


def word_features(known: Knowledge, passages: Passages, at: Spans) -> dict[str, NDArray[Any]]:
    item, stem, one_word = passages.items(at.stop - 1), passages.stems(at.stop - 1), at.stop - at.first == 1
    rarity = np.where(stem < 0, 1, known.rarity[stem] / np.log(len(known.vectors.concept) + 1))
    emphasis, stemmed = np.zeros(len(stem), np.float32), np.flatnonzero(one_word & (stem >= 0))
    emphasis[stemmed] = known.emphasis[stem[stemmed]]
    return {
        "several words": ~one_word,
        "three words or more": at.stop - at.first > 2,
        "repeats": np.log(np.append(passages.weight, 1)[item]),
        "letters": np.log(at.end - at.start),
        "rarity": np.where(one_word, rarity, 1),
        "emphasis": emphasis,
    }
