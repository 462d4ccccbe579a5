"""The SPECIALIST Lexicon: inflections (LRAGR), spellings (LRSPL) and abbreviations (LRABR)."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cypher.errors import InputError
from cypher.marker import Source
from loader.umls.files import Release


class Lexicon(NamedTuple):
    #: Forms of a word or term, each with its base form.
    variants: list[tuple[str, str]]
    #: Short forms, each with its long form.
    abbreviations: list[tuple[str, str]]
    sources: list[Source]


def read_lexicon(paths: Sequence[Path]) -> Lexicon:
    variants, abbreviations, sources = set(), set(), []
    for path in paths:
        with Release(path, "lexicon") as release:
            if not any(table in release for table in ("LRAGR", "LRSPL", "LRABR")):
                raise InputError(f"{path} holds no LRAGR, LRSPL or LRABR. Give the Lexicon's folder, or those files.")
            # Only nouns: "leading" is no form of the metal.
            variants |= {(form, base) for form, kind, base in release.rows("LRAGR", 1, 2, 5) if kind == "noun"}
            variants |= {(form, base) for form, base in release.rows("LRSPL", 1, 2)}
            abbreviations |= {(short, long) for short, long in release.rows("LRABR", 1, 4) if long}
            sources += release.sources()
    return Lexicon(sorted(variants), sorted(abbreviations), sources)
