"""Whether confidences mean what they say."""

from collections.abc import Sequence

import numpy as np

_BINS = 10


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float:
    """The expected calibration error: the gap between confidence and accuracy, averaged over equal bins."""
    sure = np.array(confidences, float)
    gaps = np.bincount(np.minimum(sure * _BINS, _BINS - 1).astype(int), sure - np.array(right, float))
    return float(np.abs(gaps).sum() / max(len(sure), 1))
