"""Gold mentions in PubTator's format, as in BC5CDR (Li et al. 2016)."""

import re
from pathlib import Path
from typing import NamedTuple

from cypher.errors import InputError
from loader.sources import reading
from wsd.documents import Document

_TEXT = re.compile(r"([^|\t]+)\|[ta]\|(.*)")


class Annotated(NamedTuple):
    document: Document
    #: From each mention's start and end to its label.
    gold: dict[tuple[int, int], str]


def read_pubtator_gold(path: Path) -> list[Annotated]:
    texts: dict[str, list[str]] = {}
    gold: dict[str, dict[tuple[int, int], str]] = {}
    with reading(path), path.open(encoding="utf-8-sig") as lines:
        for line in lines:
            if text := _TEXT.fullmatch(line.rstrip("\n")):
                texts.setdefault(text[1], []).append(text[2])
            elif len(cells := line.rstrip("\n").split("\t")) >= 6 and cells[1].isdigit() and cells[2].isdigit():
                gold.setdefault(cells[0], {})[int(cells[1]), int(cells[2])] = cells[5].removeprefix("MESH:")
    if not gold:
        raise InputError(f"{path} holds no PubTator annotations. Give a file with a tab-separated line for each.")
    return [Annotated(Document(" ".join(parts), id), gold.get(id, {})) for id, parts in texts.items()]
