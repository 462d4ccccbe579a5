"""A trained model, and its file: NumPy's zip of arrays with a JSON header. Opening one runs no code."""

import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
import numpy as np

from cypher.errors import InputError
from loader.sources import reading
from wsd.arrays import Hashes, Ints
from wsd.options import Learning
from wsd.supervised.classifier import Classifier

MODEL_FORMAT = 1


class Word(msgspec.Struct):
    name: str
    #: As the examples wrote it.
    forms: list[str]
    #: None, for "none of the senses", comes last.
    senses: list[str | None]


class _Stamp(msgspec.Struct):
    format: int


class Header(_Stamp):
    vocabulary: str
    learner: str
    features: list[str]
    encoder: str | None
    encoder_fingerprint: str | None
    #: Those that have a classifier.
    words: list[Word]
    #: Of all the examples, with a classifier or not.
    forms: list[str]
    labels: list[str | None]

    @property
    def learning(self) -> Learning:
        return Learning(learner=self.learner, features=self.features, encoder=self.encoder)


class Model(NamedTuple):
    header: Header
    classifiers: list[Classifier]
    #: The examples' passages, and each one's place in the header's labels.
    passages: Hashes
    passage_labels: Ints


def write_model(model: Model, stream: BinaryIO) -> None:
    arrays = {
        f"{number}.{name}": array if name == "keys" else array.astype(np.float32)
        for number, classifier in enumerate(model.classifiers)
        for name, array in classifier._asdict().items()
    }
    header = np.frombuffer(msgspec.json.encode(model.header), np.uint8)
    np.savez_compressed(
        stream, allow_pickle=False, header=header, passages=model.passages, labels=model.passage_labels, **arrays
    )


def read_model(path: Path) -> Model:
    with reading(path), path.open("rb") as stream:
        try:
            arrays = np.lib.npyio.NpzFile(stream, allow_pickle=False)
            content = bytes(arrays["header"])
            if (format := msgspec.json.decode(content, type=_Stamp).format) == MODEL_FORMAT:
                return _model(msgspec.json.decode(content, type=Header), arrays)
        # Besides its own error, zipfile raises whatever a damaged field happens to cause.
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{path} is damaged, or is no model. Make one with `wsd train`.") from error
    raise InputError(f"{path} is a model of format {format}, and this biowsd reads {MODEL_FORMAT}. Upgrade biowsd.")


def _model(header: Header, arrays: np.lib.npyio.NpzFile) -> Model:
    classifiers = [
        Classifier._make(arrays[f"{number}.{name}"] for name in Classifier._fields)
        for number in range(len(header.words))
    ]
    model = Model(header, classifiers, arrays["passages"], arrays["labels"])
    shapes_agree = all(
        it.weights.shape == it.telling_weights.shape == (len(it.keys), len(word.senses))
        for it, word in zip(classifiers, header.words, strict=True)
    )
    if not shapes_agree or model.passage_labels.max(initial=-1) >= len(header.labels):
        raise ValueError("The arrays are not the header's.")
    return model
