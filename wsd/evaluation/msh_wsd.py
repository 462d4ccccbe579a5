"""MSH-WSD (Jimeno-Yepes, McInnes and Aronson 2011): a folder of ARFF files, one for each word."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from cypher.errors import InputError
from wsd.documents import Document
from wsd.evaluation.instances import Instance

_SUFFIX = "_pmids_tagged.arff"
_ROW = re.compile(r'(\d+),"(.*?)<e>(.+?)</e>(.*)",\s*M(\d+)\s*')


def read_msh_wsd(folder: Path) -> list[Instance]:
    paths = sorted(folder.glob(f"*{_SUFFIX}"))
    if not paths:
        raise InputError(f"{folder} has no files named WORD{_SUFFIX}. Give MSH-WSD's folder.")
    return [instance for path in paths for instance in _read_word(path)]


def _read_word(path: Path) -> Iterator[Instance]:
    word = path.name.removesuffix(_SUFFIX)
    senses: tuple[str, ...] = ()
    # A few rows of the published set hold bytes that are not UTF-8.
    lines = path.read_text("utf-8-sig", "replace").split("\n")
    for number, line in enumerate(lines, 1):
        if line.upper().startswith("@RELATION"):
            senses = tuple(line.split()[-1].split("_"))
        elif line.strip() and not line.startswith(("@", "%")):
            row = _ROW.fullmatch(line)
            if not row or not 1 <= int(row[5]) <= len(senses):
                raise InputError(f"{path}, line {number}: expected a PMID, text with <e>...</e>, and a sense.")
            before, target, after = map(html.unescape, row.group(2, 3, 4))
            span = len(before), len(before) + len(target)
            document = Document(before + target + after, row[1], *span, candidates=senses)
            yield Instance(word, document, senses[int(row[5]) - 1])
