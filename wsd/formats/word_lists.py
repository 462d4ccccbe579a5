"""A user's own senses, and terms to ignore."""

import re
from collections import defaultdict
from pathlib import Path

from cypher.errors import InputError
from loader.rows import below_title, heading, read_rows
from loader.sources import reading

_WORD_HEADINGS = {"word", "term", "target", "abbreviation", "shortform", "text"}


def read_senses(path: Path) -> dict[str, list[str]]:
    """A word in the first column, and senses in the second: a row for each, or separated by |.

    A WORD.choices file, or a folder of them, is read too.
    """
    if path.is_dir() or path.suffix == ".choices":
        return {word: list(senses.values()) for word, senses in read_all_choices(path).items()}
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


def read_stoplist(path: Path) -> list[str]:
    """A /regular expression/ or a word on each line."""
    patterns = [line[1:-1] if re.fullmatch("/.+/", line) else f"(?i:{re.escape(line)})" for line in read_terms(path)]
    for pattern in patterns:
        try:
            re.compile(f"(?:{pattern})")
        except re.error as error:
            raise InputError(f"{path}: /{pattern}/ is no regular expression ({error.msg}). Correct it.") from error
    return patterns


def read_all_choices(path: Path) -> dict[str, dict[str, str]]:
    if not (files := sorted(path.glob("*.choices")) if path.is_dir() else [path]):
        raise InputError(f"{path} holds no WORD.choices files.")
    return {file.stem: read_choices(file) for file in files}


def read_choices(path: Path) -> dict[str, str]:
    """From each tag, such as M1, to its CUI."""
    rows = [line.split("|") for line in read_terms(path)]
    if any(len(row) < 4 for row in rows):
        raise InputError(f"{path}: each line must be tag|name|semantic type|CUI.")
    return {row[0]: row[3].strip() for row in rows}
