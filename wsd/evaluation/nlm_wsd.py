"""NLM-WSD (Weeber et al. 2001): 100 labelled citations for each of 50 words."""

import re
from collections.abc import Iterator
from pathlib import Path

from cypher.errors import InputError
from wsd.documents import Document
from wsd.evaluation.instances import Instance
from wsd.formats.word_lists import read_choices

_COMMON = "degree growth man mosaic nutrition repair scale weight white".split()
_LEROY = "adjustment blood_pressure evaluation immunosuppression radiation sensitivity".split()
_LIU = """cold depression discharge extraction fat implantation japanese lead mole pathology reduction sex
ultrasound""".split()
#: The words that earlier papers scored.
SUBSETS = {
    "Common 9": _COMMON,
    "Leroy 15": _COMMON + _LEROY,
    "Liu 22": _COMMON + _LIU,
    "Joshi 28": _COMMON + _LEROY + _LIU,
}


def read_nlm_wsd(folder: Path) -> list[Instance]:
    """`folder` holds each word's WORD_set and WORD.choices, at any depth."""
    choices = {path.stem: read_choices(path) for path in folder.rglob("*.choices")}
    paths = sorted(folder.rglob("*_set"))
    if not paths or any(path.name.removesuffix("_set") not in choices for path in paths):
        raise InputError(f"{folder} needs a WORD_set and a WORD.choices file for each word. Give NLM-WSD's folder.")
    return [it for path in paths for it in _read_word(path, choices[path.name.removesuffix("_set")])]


def _read_word(path: Path, senses: dict[str, str]) -> Iterator[Instance]:
    word = path.name.removesuffix("_set")
    for number, record in enumerate(re.split(r"\n\s*\n", path.read_text("utf-8-sig", "replace").strip()), 1):
        try:
            header, _sentence, _, *citation, place = record.split("\n")
            _, id, label = header.split("|")
            # Offsets into the citation count from 1, and the end is inclusive.
            start, end = int(place.split("|")[4]) - 1, int(place.split("|")[5])
            # The tags become blanks of the same length, which keeps the offsets and ends the title.
            text = re.sub(
                r"^(PMID- \d+|(?:TI|AB)  - )", lambda tag: "\n".ljust(len(tag[0])), "\n".join(citation), flags=re.M
            )
            # One published citation breaks off inside its word.
            document = Document(text, id, start, min(end, len(text)), candidates=tuple(senses.values()))
            yield Instance(word, document, None if label.strip() == "None" else senses[label.strip()])
        except (ValueError, IndexError, KeyError) as error:
            raise InputError(f"{path}, record {number} is not in NLM-WSD's form. Is the file cut short?") from error
