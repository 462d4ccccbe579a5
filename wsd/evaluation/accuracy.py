"""How often a method picks the labelled sense."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Protocol

import msgspec

from cypher.errors import HomeError
from wsd.evaluation.calibration import calibration_error
from wsd.evaluation.instances import Instance
from wsd.evaluation.significance import interval
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import named_by


class Answer(Protocol):
    @property
    def concept(self) -> str | None: ...
    @property
    def confidence(self) -> float: ...


class WordAccuracy(msgspec.Struct):
    word: str
    kind: str
    instances: int
    accuracy: float
    #: The share of instances that got a sense.
    coverage: float
    #: The accuracy of always choosing the word's commonest sense.
    majority: float


class Accuracy(msgspec.Struct):
    #: The mean over words.
    accuracy: float
    confidence_interval: tuple[float, float]
    micro_accuracy: float
    majority: float
    coverage: float
    #: Over the instances that got a sense.
    calibration_error: float
    instances: int
    #: Instances whose gold sense is not in the vocabulary. Only a supervised method can get them right.
    gold_missing: int
    #: For each kind of word, the means over its words.
    kinds: list[WordAccuracy]
    #: Likewise for each of the data's published subsets.
    subsets: list[WordAccuracy]
    words: list[WordAccuracy]

    def rows(self) -> list[WordAccuracy]:
        overall = WordAccuracy("(mean over words)", "", self.instances, self.accuracy, self.coverage, self.majority)
        return [*self.words, *self.kinds, *self.subsets, overall]


def ids_of(snapshot: Snapshot, labels: Iterable[str | None]) -> dict[str | None, set[str | None]]:
    """The answers that are right for each gold label. A label that the vocabulary lacks has none."""
    named = list({label for label in labels if label is not None})
    right: dict[str | None, set[str | None]] = {None: {None}}
    for label, rows in zip(named, named_by(snapshot, named), strict=True):
        right[label] = {snapshot.concepts.id.at(row) for row in rows}
    return right


def require_gold(snapshot: Snapshot, instances: Sequence[Instance]) -> None:
    senses = [ids for label, ids in ids_of(snapshot, (it.gold for it in instances)).items() if label is not None]
    if senses and not any(senses):
        raise HomeError(f"{snapshot.marker.name} has none of the gold senses. Attach CUIs with `wsd load ids FILE`.")


def accuracy(
    snapshot: Snapshot,
    instances: Sequence[Instance],
    answers: Iterable[Answer],
    kinds: Mapping[str, str] = {},
    subsets: Mapping[str, Collection[str]] = {},
) -> Accuracy:
    in_vocabulary = ids_of(snapshot, (it.gold for it in instances))
    right = {label: ids or {label} for label, ids in in_vocabulary.items()}
    by_word = defaultdict(list)
    confidences, was_right = [], []
    for instance, answer in zip(instances, answers, strict=True):
        by_word[instance.word].append((instance.gold, answer.concept))
        if answer.concept:
            confidences.append(answer.confidence)
            was_right.append(answer.concept in right[instance.gold])
    words = [
        WordAccuracy(
            word=word,
            kind=kinds.get(word, ""),
            instances=len(pairs),
            accuracy=fmean(chosen in right[gold] for gold, chosen in pairs),
            coverage=fmean(chosen is not None for _, chosen in pairs),
            majority=max(Counter(gold for gold, _ in pairs).values()) / len(pairs),
        )
        for word, pairs in by_word.items()
    ]
    sizes = [word.instances for word in words]
    return Accuracy(
        accuracy=fmean(word.accuracy for word in words),
        confidence_interval=interval([word.accuracy for word in words]),
        kinds=[
            _mean_of(kind, [it for it in words if it.kind == kind]) for kind in sorted({it.kind for it in words} - {""})
        ],
        subsets=[
            _mean_of(name, [it for it in words if it.word in some])
            for name, some in subsets.items()
            if by_word.keys() >= set(some)
        ],
        micro_accuracy=fmean([word.accuracy for word in words], sizes),
        majority=fmean(word.majority for word in words),
        coverage=fmean([word.coverage for word in words], sizes),
        calibration_error=calibration_error(confidences, was_right),
        instances=len(instances),
        gold_missing=sum(not in_vocabulary[instance.gold] for instance in instances),
        words=words,
    )


def _mean_of(kind: str, words: list[WordAccuracy]) -> WordAccuracy:
    means = (fmean(getattr(word, name) for word in words) for name in ("accuracy", "coverage", "majority"))
    return WordAccuracy(f"(mean over {len(words)} words)", kind, sum(word.instances for word in words), *means)
