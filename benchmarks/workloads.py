"""The files that commands are timed on."""

import random
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

import msgspec

from wsd.evaluation.msh_wsd import read_msh_wsd


class _Mention(msgspec.Struct):
    concept: str | None


class _Result(msgspec.Struct):
    mentions: list[_Mention]


def abstracts(data: Path) -> list[str]:
    """MSH-WSD's distinct texts, shuffled, since in its own order hundreds in a row share a subject."""
    texts = list(dict.fromkeys(instance.document.text for instance in read_msh_wsd(data / "msh-wsd")))
    random.Random(0).shuffle(texts)
    return texts


def write_abstracts(path: Path, texts: list[str], count: int) -> Path:
    """The texts come round again if there are too few."""
    with path.open("wb") as stream:
        for number, text in enumerate(islice(cycle(texts), count)):
            stream.write(msgspec.json.encode({"id": str(number), "text": text}) + b"\n")
    return path


def write_pairs(path: Path, firsts: Iterable[str], seconds: Iterable[str]) -> Path:
    path.write_text("".join(f"{first}\t{second}\n" for first, second in zip(firsts, seconds, strict=True)), "utf-8")
    return path


def resolved_mentions(results: Path) -> int:
    """Those of a JSON Lines file that were given a concept."""
    with results.open("rb") as lines:
        decoded = map(msgspec.json.Decoder(_Result).decode, lines)
        return sum(mention.concept is not None for result in decoded for mention in result.mentions)
