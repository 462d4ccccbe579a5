"""Scoring a run over all words against gold mentions, by exact span and concept."""

from collections.abc import Iterable, Sequence

import msgspec

from wsd.evaluation.accuracy import ids_of
from wsd.evaluation.calibration import calibration_error
from wsd.evaluation.pubtator import Annotated
from wsd.results import Result
from wsd.snapshot import Snapshot


class Linking(msgspec.Struct):
    f1: float
    precision: float
    recall: float
    calibration_error: float
    gold: int
    #: Gold mentions whose concept is not in the vocabulary. They count as missed.
    gold_missing: int


def linking(snapshot: Snapshot, texts: Sequence[Annotated], results: Iterable[Result]) -> Linking:
    gold = [label for text in texts for label in text.gold.values()]
    ids = ids_of(snapshot, gold)
    confidences, right = [], []
    for text, result in zip(texts, results, strict=True):
        for mention in result.mentions:
            if mention.concept:
                confidences.append(mention.confidence)
                right.append(mention.concept in ids.get(text.gold.get((mention.start, mention.end), ""), ()))
    return Linking(
        f1=2 * sum(right) / max(len(right) + len(gold), 1),
        precision=sum(right) / max(len(right), 1),
        recall=sum(right) / max(len(gold), 1),
        calibration_error=calibration_error(confidences, right),
        gold=len(gold),
        gold_missing=sum(not ids[label] for label in gold),
    )
