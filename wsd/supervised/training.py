"""From files of labelled examples to a model file."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import numpy as np

from cypher.errors import InputError
from cypher.progress import progress
from wsd.engines import Engine
from wsd.evaluation.labelled import Labelled, read_labelled
from wsd.formats.destinations import safe_output
from wsd.formats.inputs import files_of
from wsd.formats.word_lists import read_all_choices
from wsd.home import HomeLike
from wsd.options import Learning, LearningValues
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import named_by, unresolved
from wsd.supervised import learners
from wsd.supervised.examples import Observer, label_rows
from wsd.supervised.lessons import Lesson, lessons
from wsd.supervised.model import MODEL_FORMAT, Header, Model, Word, write_model
from wsd.supervised.passages import passage_key
from wsd.vocabulary import Vocabulary

_LISTED = 5


@dataclass(frozen=True)
class TrainingReport:
    examples: int
    #: For each word that was learnt, how many examples each sense had.
    learnt: dict[str, dict[str | None, int]]
    #: Words whose examples are only remembered.
    with_one_sense: list[str]

    def __str__(self) -> str:
        lines = [f"Learnt from {self.examples:,} examples: {_some(list(self.learnt)) or 'no word has two senses'}."]
        if self.with_one_sense:
            lines.append(
                f"One sense only, so the examples are remembered and other uses are left to the default method: "
                f"{_some(self.with_one_sense)}."
            )
        return "\n".join(lines)


def train(
    *files: str | os.PathLike[str],
    output: str | os.PathLike[str],
    choices: str | os.PathLike[str] | None = None,
    own_labels: bool = False,
    home: HomeLike = None,
    **learning: Unpack[LearningValues],
) -> TrainingReport:
    """Write a model to `output`. `own_labels` admits labels that are not in the vocabulary."""
    paths, how = [Path(file) for file in files], Learning(**learning)
    if str(output) == "-" or str(output).lower().endswith(".gz"):
        raise InputError(
            f"A model cannot be written to {output}. Give a file's name, without .gz: it is compressed already."
        )
    tags = read_all_choices(Path(choices)) if choices else {}
    with Vocabulary(home) as vocabulary, safe_output(Path(output), "model", files_of(paths)) as stream:
        examples = [example for path in paths for example in read_labelled(path, tags)]
        _check_labels(vocabulary.snapshot, examples, own_labels)
        taught = lessons(vocabulary.snapshot, [example.instance for example in examples])
        # A sheet of results is worth remembering even if nothing can be learnt from it.
        if all(len(it.senses) < 2 for it in taught) and not any(it.is_corrected_result for it in examples):
            raise InputError(
                f"Each word has one sense only ({_some([it.word for it in taught])}), so there is "
                "nothing to tell apart. Add examples of another sense, or of none."
            )
        write_model(_model(vocabulary.engine, taught, how), stream)
    learnt = {it.word: dict(zip(it.senses, np.bincount(it.labels).tolist(), strict=True)) for it in taught}
    return TrainingReport(
        len(examples),
        {word: senses for word, senses in learnt.items() if len(senses) > 1},
        [word for word, senses in learnt.items() if len(senses) == 1],
    )


def _check_labels(snapshot: Snapshot, examples: Sequence[Labelled], own_labels: bool) -> None:
    """A label that an example lists among its candidates is no slip of the finger."""
    rows = label_rows(snapshot, [example.instance.gold for example in examples])
    for ((_, document, gold), place, _), row in zip(examples, rows, strict=True):
        if gold and row < 0:
            is_ambiguous = bool(named_by(snapshot, [gold])[0])
            if is_ambiguous or not (own_labels or gold in (document.candidates or ())):
                step = "" if is_ambiguous else " If the labels are your own, give --own-labels."
                raise InputError(f"{place}: {unresolved(snapshot, gold)}{step}")


def _model(engine: Engine, taught: Sequence[Lesson], learning: Learning) -> Model:
    observer, words, classifiers = Observer(engine, learning), [], []
    forms: set[str] = set()
    remembered = defaultdict(set)
    with progress("Training", len(taught)) as advance:
        for lesson in taught:
            own_forms = {it.text[it.start : it.end] for it in lesson.excerpts}
            forms |= own_forms
            for it, label in zip(lesson.excerpts, lesson.labels, strict=True):
                remembered[passage_key(it.text, it.start or 0, it.end or 0)].add(lesson.senses[label])
            if len(lesson.senses) > 1:
                words.append(Word(lesson.word, sorted(own_forms), lesson.senses))
                examples = observer(lesson.excerpts, label_rows(engine.snapshot, lesson.senses)).examples
                classifiers.append(learners.fit(learning.learner, examples, lesson.labels))
            advance(1)
    # A passage that was labelled in two ways is left to the classifier.
    agreed = {key: senses.pop() for key, senses in remembered.items() if len(senses) == 1}
    labels = {label: number for number, label in enumerate(dict.fromkeys(agreed.values()))}
    encoder = learning.encoder
    header = Header(
        format=MODEL_FORMAT,
        vocabulary=engine.snapshot.marker.name,
        learner=learning.learner,
        features=list(learning.features),
        encoder=str(Path(encoder).resolve()) if encoder and Path(encoder).is_dir() else encoder,
        encoder_fingerprint=observer.encoder.fingerprint if observer.encoder else None,
        words=words,
        forms=sorted(forms),
        labels=list(labels),
    )
    passage_labels = np.array([labels[label] for label in agreed.values()], np.int32)
    return Model(header, classifiers, np.array(list(agreed), np.uint64), passage_labels)


def _some(words: Sequence[str]) -> str:
    return ", ".join(map(repr, words[:_LISTED])) + f" and {len(words) - _LISTED:,} more" * (len(words) > _LISTED)
