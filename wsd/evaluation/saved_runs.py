"""Reading back what `wsd evaluate --format json` wrote."""

from pathlib import Path

import msgspec

from cypher.errors import InputError
from loader.sources import reading


class _Word(msgspec.Struct):
    word: str
    accuracy: float


class _Run(msgspec.Struct):
    words: list[_Word]


def accuracy_by_word(path: Path) -> dict[str, float]:
    try:
        with reading(path):
            return {it.word: it.accuracy for it in msgspec.json.decode(path.read_text("utf-8-sig"), type=_Run).words}
    except msgspec.DecodeError:
        raise InputError(f"{path} is no run over words. Write one with `wsd evaluate ... --format json`.") from None
