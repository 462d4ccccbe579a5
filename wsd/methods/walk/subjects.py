"""The groups of kinds that confidence may depend on."""

import numpy as np

from wsd.arrays import Bools, Flags
from wsd.knowledge import KINDS

# Proteins go with other substances, or the model would learn to doubt them from gold sets that leave them out.
SUBJECTS = {
    "an illness": ("an illness",),
    "a substance": ("a substance", "a protein"),
    "a part of the body": ("a part of the body", "a cell"),
    "a living thing": ("a living thing", "a microbe", "a person"),
    "a procedure": ("a treatment", "a technique", "a device"),
    "a social matter": ("a field of work", "a state of mind"),
}
_HOLDS = {subject: np.isin([*KINDS, ""], kinds) for subject, kinds in SUBJECTS.items()}


def subjects(kinds: Flags) -> dict[str, Bools]:
    return {subject: holds[kinds] for subject, holds in _HOLDS.items()}
