"""Ontologies in OBO format."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from cypher.errors import InputError
from loader.sources import describe, members, reading
from loader.tables import RELATION_COLUMNS, ROOT, Tables

Stanza = dict[str, list[str]]

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_TRAILING = re.compile(r"\s+(\{.*\}\s*)?(!.*)?$")
_CUI = re.compile(r"UMLS(?:_CUI)?:(C\d{7})\b")


def read_obo(paths: Sequence[Path]) -> Tables:
    sources, skipped = [describe("obo", path) for path in paths], Counter[str]()
    stanzas: dict[str, Stanza] = {}
    names = []
    for path in paths:
        header, *terms = _stanzas(path)
        if not terms:
            raise InputError(f"{path} has no [Term] stanza. Give an ontology in OBO format.")
        names.append(header.get("ontology", [path.name])[0].partition(".")[0])
        for stanza in terms:
            # The format lets several stanzas describe one term.
            merged = stanzas.setdefault(_plain(stanza["id"][0]), defaultdict(list))
            for tag, values in stanza.items():
                merged[tag] += values
    replaced, rows, edges = defaultdict(list), [], []
    for id, stanza in stanzas.items():
        for successor in stanza["replaced_by"]:
            replaced[_plain(successor)].append(id)
    for id, stanza in stanzas.items():
        if "true" in map(_plain, stanza["is_obsolete"]):
            skipped["obsolete terms"] += 1
            continue
        name = _plain(stanza["name"][0]) if stanza["name"] else id
        # A broad synonym names more than the concept, and would link texts to it wrongly.
        synonyms = [text for text, scope in _quoted(stanza["synonym"] + stanza["exact_synonym"]) if scope != "BROAD"]
        definition = next((text for text, _ in _quoted(stanza["def"])), "")
        others = [*map(_plain, stanza["alt_id"]), *replaced[id], *_CUI.findall(" ".join(stanza["xref"]))]
        rows.append((id, name, list(dict.fromkeys([name, *filter(None, synonyms)])), definition, sorted(set(others))))
        edges += [(id, "PAR", parent) for parent in map(_plain, stanza["is_a"] or [ROOT])]
        for relationship in stanza["relationship"]:
            kind, _, target = _plain(relationship).partition(" ")
            edges.append((id, re.sub(r"\W", "_", kind).upper(), target.strip()))
    concepts = pd.DataFrame(rows, columns=["id", "name", "terms", "definition", "other_ids"], dtype=object)
    return Tables(
        " + ".join(names), concepts, pd.DataFrame(edges, columns=RELATION_COLUMNS, dtype=object), sources, skipped
    )


def _stanzas(path: Path) -> list[Stanza]:
    """The header, and then each term."""
    stanzas: list[Stanza] = [{}]
    stanza = stanzas[0]
    with reading(path):
        for _, stream in members(path):
            for number, line in enumerate(map(str.strip, io.TextIOWrapper(stream, "utf-8-sig")), 1):
                if re.fullmatch(r"\[\w+\]", line):
                    stanza = {}
                    stanzas += [stanza] * (line == "[Term]")
                elif line and not line.startswith("!"):
                    tag, colon, value = line.partition(":")
                    if not colon or (tag in ("def", "synonym") and not _QUOTED.match(value.strip())):
                        raise InputError(f"{path}, line {number}: expected `tag: value`. Is it OBO, and whole?")
                    stanza.setdefault(tag, []).append(value.strip())
    if not all(stanza.get("id") for stanza in stanzas[1:]):
        raise InputError(f"{path} has a [Term] with no id. Is the file cut short?")
    return stanzas


def _plain(value: str) -> str:
    """Without its trailing modifiers and comment."""
    return _unescaped(_TRAILING.sub("", value))


def _quoted(values: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each quoted text, with the word after it."""
    return ((_unescaped(found[1]), found[2]) for value in values if (found := _QUOTED.match(value)))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], text).strip()
