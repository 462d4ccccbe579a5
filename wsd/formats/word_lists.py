"""A user's own senses, and terms to ignore."""

import re
from collections import defaultdict
from pathlib import Path

from cypher.errors import InputError
from loader.rows import below_title, heading, read_rows
from loader.sources import reading

_WORD_HEADINGS = {"word", "term", "target", "abbreviation", "shortform", "text"}


def read_senses(path: Path) -> dict[str, list[str]]:
    """A word in the first column, and senses in the second: a row for each, or separated by |."""
    senses: dict[str, list[str]] = defaultdict(list)
    for place, (line, cells) in enumerate(below_title(read_rows(path))):
        word, *others = filter(None, cells)
        if not others:
            raise InputError(f"{path}, line {line}: there is no sense. Give a word, then a concept.")
        if place or heading(word) not in _WORD_HEADINGS:
            senses[word] += filter(None, re.split(r"\s*\|\s*", others[0]))
    if not senses:
        raise InputError(f"{path} lists no senses. Give a word and a concept on each line.")
    return dict(senses)


def read_terms(path: Path) -> list[str]:
    """A term a line."""
    with reading(path):
        return [line.strip().strip('"') for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
