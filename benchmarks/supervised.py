"""Supervised learning by ten-fold cross-validation, and the other published systems."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Unpack

import wsd
from benchmarks.accuracy import scored
from benchmarks.datasets import msh_wsd
from benchmarks.measuring import report
from wsd.evaluation.accuracy import Accuracy, accuracy
from wsd.evaluation.cross_validation import cross_validate
from wsd.evaluation.instances import Instance
from wsd.evaluation.nlm_wsd import SUBSETS, read_nlm_wsd
from wsd.options import Learning, LearningValues

ENCODER = "Xenova/all-MiniLM-L6-v2"


def learners(data: Path, home: Path) -> None:
    vocabulary, splits, nlm = wsd.Vocabulary(home), msh_wsd(data), read_nlm_wsd(data / "nlm-wsd")
    msh, tuned = [*splits["tune"], *splits["report"]], {instance.word for instance in splits["tune"]}

    def validated(
        instances: Sequence[Instance], examples: int | None = None, **learning: Unpack[LearningValues]
    ) -> tuple[Accuracy, str]:
        started = time.perf_counter()
        guesses = cross_validate(vocabulary.engine, instances, Learning(**learning), examples=examples)
        return accuracy(
            vocabulary.snapshot, instances, guesses, subsets=SUBSETS
        ), f"{time.perf_counter() - started:.0f} s"

    for encoder in (None, ENCODER):
        figure, seconds = validated(nlm, encoder=encoder)
        subsets = ", ".join(f"{it.kind} {it.accuracy:.3f}" for it in figure.subsets)
        report(
            f"NLM-WSD, encoder {encoder}",
            f"{figure.accuracy:.3f} ({figure.calibration_error:.3f}); {subsets}; {seconds}",
        )
    for examples in (2, 5, 10, 25, None):
        figure, seconds = validated(msh, examples)
        parts = (fmean(it.accuracy for it in figure.words if (it.word in tuned) == wanted) for wanted in (True, False))
        cells = " | ".join(f"{it:.4f}" for it in (*parts, figure.accuracy))
        report(f"MSH-WSD, {examples or 'all'} examples a sense", f"{cells} ({figure.calibration_error:.3f}); {seconds}")


def published(data: Path, home: Path, *methods: str) -> None:
    vocabulary, instances = wsd.Vocabulary(home), [it for split in msh_wsd(data).values() for it in split]
    under_test = {str(instance.document.id) for instance in instances}
    for method in methods:
        forced, free = (
            scored(vocabulary, instances, method=method, abstain=it, held_out=under_test) for it in (False, True)
        )
        answered = {it.word for it in free.words if it.coverage}
        on_those = fmean(it.accuracy for it in forced.words if it.word in answered)
        report(f"`{method}`", f"{forced.accuracy:.3f} | {len(answered)} | {on_those:.3f}")
