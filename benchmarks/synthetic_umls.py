"""A generated release with the UMLS's size and shape, since the real one is licensed."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

CONCEPTS, ATOMS, RELATION_ROWS, HIERARCHY = 3_500_000, 17_000_000, 60_000_000, 370_000
DEFINITIONS, WORDS, CYCLES = 450_000, 1_000_000, 200
SOURCE = "SNOMEDCT_US"

_ROWS_AT_ONCE = 1_000_000
_SYLLABLES = re.findall("..", "babecacodadofefogahihylalilomamenanepaporarosasitatovavizyuranolin")
# Relations beside the hierarchy, as pairs of inverse rows.
_OTHERS = [("RO", "RO", "has_part", "part_of"), ("RO", "RO", "", ""), ("RB", "RN", "", ""), ("RQ", "RQ", "", "")]

Numbers = NDArray[np.int64]


def generate(folder: Path, scale: float) -> str:
    """Write the release, and return a sentence that holds some of its terms."""
    release = _Release(folder, scale)
    sentence = release.write_atoms()
    release.write_definitions_and_types()
    release.write_relations()
    return sentence


class _Release:
    def __init__(self, folder: Path, scale: float) -> None:
        self.folder, self.scale, self.chance = folder, scale, np.random.default_rng(0)
        self.size, self.hierarchy = round(CONCEPTS * scale), round(HIERARCHY * scale)
        # CUIs say nothing about a concept's place, so that neighbours are far apart in the files.
        self.cuis = pa.array([f"C{number:07}" for number in self.chance.permutation(self.size)])
        parts = self.chance.choice(_SYLLABLES, (round(WORDS * scale), 5))
        self.words = pa.array(["".join(row[: 3 + number % 3]) for number, row in enumerate(parts)])

    def write_atoms(self) -> str:
        total = round(ATOMS * self.scale)
        owners = np.sort(np.append(np.arange(self.size), self._skewed(total - self.size, self.size, 2)))
        for rows in self._chunks(total):
            owner = owners[rows]
            # A concept's terms share their head word, as real synonyms tend to.
            head = self.words.take(owner * 7919 % len(self.words) // (1 + owner % 50))
            texts = pc.binary_join_element_wise(self._phrases(len(rows), 1, 5), head, " ")
            status = np.where(np.append(-1, owners)[rows] != owner, "P", "S")
            source = np.where(owner < self.hierarchy, SOURCE, "NCBI")
            self._write(
                "MRCONSO",
                self.cuis.take(owner),
                "ENG",
                status,
                "L0",
                "PF",
                "S0",
                "Y",
                "A0",
                "",
                "",
                "",
                source,
                "PT",
                "0",
                texts,
                "0",
                "N",
                "",
            )
        return f"The {texts[0]} was seen with {texts[len(texts) // 2]} and {texts[-1]}."

    def write_definitions_and_types(self) -> None:
        defined = self.chance.choice(self.size, round(DEFINITIONS * self.scale), replace=False)
        self._write(
            "MRDEF", self.cuis.take(defined), "A0", "AT0", "", "NCBI", self._phrases(len(defined), 10, 40), "N", ""
        )
        types = np.char.add("Type ", self._skewed(self.size, 127, 3).astype(str))
        self._write("MRSTY", self.cuis, "T000", "A1", types, "AT0", "")

    def write_relations(self) -> None:
        # A tree that branches fourfold, with further parents near the first: about 1.6 a concept.
        child = np.arange(1, self.hierarchy)
        more = self.chance.choice(child, round(0.6 * len(child)))
        nearby = ((more - 1) // 4 + self.chance.normal(0, 1 + more / 40).astype(int)).clip(0, more - 1)
        looping = self.chance.choice(child[100:], round(CYCLES * self.scale) or 1)
        children = np.concatenate([child, more, (looping - 1) // 16])
        parents = np.concatenate([(child - 1) // 4, nearby, looping])
        self._write_pairs(children, parents, ("PAR", "CHD", "inverse_isa", "isa"), SOURCE)
        for number, rows in enumerate(self._chunks(round(RELATION_ROWS * self.scale / 2) - len(children), 8)):
            ends = self.chance.integers(self.size, size=len(rows)), self._skewed(len(rows), self.size, 3)
            self._write_pairs(*ends, _OTHERS[number % len(_OTHERS)], "NCBI")

    def _write_pairs(self, first: Numbers, second: Numbers, names: tuple[str, ...], source: str) -> None:
        for one, other, kind, label in ((first, second, *names[::2]), (second, first, *names[1::2])):
            ends = self.cuis.take(one), self.cuis.take(other)
            self._write(
                "MRREL",
                ends[0],
                "A0",
                "AUI",
                kind,
                ends[1],
                "A0",
                "AUI",
                label,
                "R0",
                "",
                source,
                source,
                "",
                "",
                "N",
                "",
            )

    def _skewed(self, count: int, below: int, power: int) -> Numbers:
        return (below * self.chance.random(count) ** power).astype(np.int64)

    def _phrases(self, count: int, fewest: int, most: int) -> pa.Array:
        offsets = np.append(0, np.cumsum(self.chance.integers(fewest, most + 1, count)))
        # Zipf's law: a word's rank is uniform in its logarithm.
        ranks = (len(self.words) ** self.chance.random(offsets[-1])).astype(np.int64) - 1
        return pc.binary_join(pa.ListArray.from_arrays(offsets, self.words.take(ranks)), " ")

    def _chunks(self, total: int, fewest: int = 1) -> Iterator[Numbers]:
        yield from np.array_split(np.arange(total), max(total // _ROWS_AT_ONCE, fewest))

    def _write(self, table: str, *columns: object) -> None:
        rows = len(pa.array(columns[0]))
        arrays = [pa.repeat(it, rows) if isinstance(it, str) else pa.array(it) for it in (*columns, "")]
        options = csv.WriteOptions(include_header=False, delimiter="|", quoting_style="none")
        with (self.folder / f"{table}.RRF").open("ab") as stream:
            csv.write_csv(pa.table(arrays, names=list(map(str, range(len(arrays))))), stream, options)
