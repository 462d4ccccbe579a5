"""Contextual vectors from a Hugging Face model in ONNX form: one for a mention, and one for its sentence."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import xxhash

from cypher.errors import InputError
from wsd.arrays import Floats
from wsd.documents import Document

_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_REACH = 300
_MOST_TOKENS = 256
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n")


class Encoder:
    def __init__(self, name: str) -> None:
        """`name` is a model on the hub, or a folder."""
        try:
            import onnxruntime
            from tokenizers import Tokenizer
        except ImportError as error:
            raise InputError('An encoder needs the onnx extra. Run `pip install ".[onnx]"` in a clone.') from error
        onnxruntime.disable_telemetry_events()
        tokenizer, weights = _file(name, "tokenizer.json"), _file(name, *_WEIGHTS)
        try:
            self.tokenizer = Tokenizer.from_file(tokenizer)
            self.session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])
        except Exception as error:  # Neither library has an error class of its own.
            raise InputError(f"The encoder {name} is damaged or of an unknown kind. Fetch it again.") from error
        #: Weights learnt on one encoder's vectors mean nothing on another's.
        self.fingerprint = xxhash.xxh3_64_hexdigest(Path(weights).read_bytes())
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_MOST_TOKENS)

    def __call__(self, examples: Sequence[Document]) -> Floats:
        """A row for each example: its mention's unit vector, and then its sentence's."""
        return np.array([self._encode(*_sentence(example)) for example in examples])

    def _encode(self, sentence: str, start: int, end: int) -> Floats:
        encoded = self.tokenizer.encode(sentence)
        given = {"input_ids": encoded.ids, "attention_mask": encoded.attention_mask, "token_type_ids": encoded.type_ids}
        inputs = {it.name: np.array([given[it.name]], np.int64) for it in self.session.get_inputs()}
        states = self.session.run(None, inputs)[0][0]
        own = [low < end and high > start for low, high in encoded.offsets]
        vectors = np.array([states[own].sum(axis=0), states.sum(axis=0)])
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)).ravel()


def _sentence(example: Document) -> tuple[str, int, int]:
    text, start, end = example.text, example.start or 0, example.end or 0
    before = _SENTENCE_END.split(text[max(start - _REACH, 0) : start + 1])[-1][:-1]
    after = _SENTENCE_END.split(text[end : end + _REACH])[0]
    return before + text[start:end] + after, len(before), len(before) + end - start


def _file(model: str, *names: str) -> str:
    """The first of `names` that the model has. The hub is asked only for what is not on this machine."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    try:
        for name in names:
            held = Path(model) / name if Path(model).is_dir() else try_to_load_from_cache(model, name)
            if isinstance(held, str | Path) and Path(held).is_file():
                return str(held)
        for name in () if Path(model).is_dir() else names:
            with suppress(EntryNotFoundError):
                return str(hf_hub_download(model, name))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot fetch the encoder {model}. Check its name, or give a folder.") from error
    raise InputError(f"Found no {names[0]} for the encoder {model}. Give a model in ONNX form, by name or folder.")
