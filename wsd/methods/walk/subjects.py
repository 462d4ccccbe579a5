"""What sort of thing a concept is, told by plain words, since vocabularies have no common tree or types."""

import numpy as np

from wsd.arrays import Floats, Ints
from wsd.knowledge import VECTOR_SCALE, Knowledge
from wsd.text.words import describe_words

SUBJECTS = {
    "an illness": "disease disorder syndrome symptom abnormal pain injury inflammation condition characterized",
    "a part of the body": "organ tissue body muscle bone artery gland region surface",
    "a social matter": "social people organization government psychological individual education economic",
    "a procedure": "technique method procedure measurement device surgical analysis",
}
_USUAL_RANGE = -0.15, 0.6


def subjects(known: Knowledge, concepts: Ints) -> dict[str, Floats]:
    """Each concept's cosine with each subject's words."""
    distinct, places = np.unique(concepts, return_inverse=True)
    vectors, cosines = known.vectors.concept[distinct].astype(np.int32), {}
    for subject, words in SUBJECTS.items():
        rows = known.stems.rows(describe_words(words.split()).stem)
        direction = known.vectors.feature[rows[rows >= 0]].sum(axis=0, dtype=np.int32)
        # A small vocabulary has few of the words, and so few dimensions that any two things seem alike or opposed.
        cosine = vectors @ direction / (VECTOR_SCALE * np.linalg.norm(direction) + 1)
        cosines[subject] = (cosine.clip(*_USUAL_RANGE) * np.mean(rows >= 0))[places]
    return cosines
