"""Counts of word pairs: NSP bigrams, MRCOC, UMLS::Similarity's matrix, or the bigrams of any corpus."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np

from cypher.assets import Asset
from cypher.errors import InputError
from loader.sources import members, reading
from wsd.formats.inputs import read_documents
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all
from wsd.text.stop_words import STOP_WORDS

Pair = tuple[str, str]

_BIGRAM = re.compile(r"(.+?)<>(.+?)<>(\d+)\b.*")
_MRCOC = re.compile(r"(C\d{7})\|[^|]*\|(C\d{7})?\|[^|]*\|[^|]*\|[^|]*\|(\d*)\|.*")
_MATRIX_ROW = re.compile(r"(\d+):((?: \d+ \d+)*) ?")
_INDEX_ROW = re.compile(r"(\S+) (\d+)( \d+)+ ?")


def count_pairs(paths: Sequence[Path], snapshot: Snapshot) -> Counter[Pair]:
    """A CUI of MRCOC stands for its preferred term."""
    counts: Counter[Pair] = Counter()
    by_cui: Counter[Pair] = Counter()
    by_number: Counter[Pair] = Counter()
    words: dict[str, str] = {}
    for path in paths:
        head = [line for _, line in islice(_lines(path), 2)] or [""]
        if head[0].isdigit() and _BIGRAM.fullmatch(head[-1]):
            _add(counts, (row.groups() for row in _rows(path, _BIGRAM, skip=1)))
        elif _MRCOC.fullmatch(head[0]):
            _add(by_cui, (row.groups() for row in _rows(path, _MRCOC) if all(row.groups())))
        elif _MATRIX_ROW.fullmatch(head[0]):
            for row in _rows(path, _MATRIX_ROW):
                numbers = row[2].split()
                _add(by_number, ((row[1], *cell) for cell in zip(numbers[::2], numbers[1::2], strict=True)))
        elif _INDEX_ROW.fullmatch(head[0]):
            words |= {row[2]: row[1] for row in _rows(path, _INDEX_ROW)}
        else:
            counts.update(bigrams(document.text for document in read_documents([path])))
    if bool(by_number) != bool(words):
        raise InputError("A vector matrix and its index go together. Give both files.")
    cuis = list(set(chain.from_iterable(by_cui)))
    terms = {
        cui: snapshot.concepts.name.at(row)
        for cui, row in zip(cuis, resolve_all(snapshot, cuis), strict=True)
        if row >= 0
    }
    for named, names in ((by_cui, terms), (by_number, words)):
        _add(counts, ((names[a], names[b], n) for (a, b), n in named.items() if names.get(a) and names.get(b)))
    return counts


def bigrams(texts: Iterable[str]) -> Iterator[Pair]:
    """Neighbouring words within a text, once stop words and what is not a word are gone."""
    for text in texts:
        yield from pairwise(word for word in re.findall(r"\b[^\W\d_]{2,30}\b", text.lower()) if word not in STOP_WORDS)


def within_cut_offs(counts: Counter[Pair], low: int, high: int | None) -> Asset:
    kept = sorted((*pair, count) for pair, count in counts.items() if count > low and (not high or count < high))
    if not kept:
        raise InputError(
            f"None of the {len(counts):,} word pairs is within the cut-offs. Lower --low, or raise --high."
        )
    firsts, seconds, times = zip(*kept, strict=True)
    words, places = np.unique(np.array([word[:100] for word in firsts + seconds]), return_inverse=True)
    first, second = np.split(places.astype(np.int32), 2)
    return {"words": words, "first": first, "second": second, "count": np.array(times)}


def _add(counts: Counter[Pair], rows: Iterable[Sequence[str | int]]) -> None:
    for first, second, count in rows:
        counts[str(first), str(second)] += int(count)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with reading(path):
        for _, stream in members(path):
            lines = enumerate(map(str.strip, io.TextIOWrapper(stream, "utf-8-sig", "replace")), 1)
            yield from ((number, line) for number, line in lines if line)


def _rows(path: Path, form: re.Pattern[str], skip: int = 0) -> Iterator[re.Match[str]]:
    for number, line in islice(_lines(path), skip, None):
        if not (row := form.fullmatch(line)):
            raise InputError(f"{path}, line {number}: the line is not like the file's first. Is the file cut short?")
        yield row
