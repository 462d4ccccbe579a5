"""All-words disambiguation and similarity in bulk, as whole commands on one core."""

import filecmp
import gzip
import os
import random
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from lxml import etree

import wsd
from benchmarks.measuring import Cost, median_seconds, report, run_command
from benchmarks.mesh import pair_sets
from benchmarks.workloads import abstracts, resolved_mentions, write_abstracts, write_pairs

ABSTRACTS = 30_000
CITATIONS = 30_000
DOCUMENT_MEGABYTES = (0.1, 1, 10)
PAIRS = 1_000_000
MATRIX_SIDE = 5_000
RELATEDNESS_SIDE = 1_000


def run(data: Path, home: Path, folder: Path, share: float) -> None:
    texts = abstracts(data)
    _disambiguate(home, write_abstracts(folder / "one.jsonl", texts, 1), os.devnull)  # Numba may have to compile.
    many_abstracts(texts, home, folder, round(ABSTRACTS * share))
    baseline_file(data, home, folder, round(CITATIONS * share))
    long_documents(texts, home, folder, share)
    vocabulary = wsd.Vocabulary(home)
    pair_files(vocabulary, folder, round(PAIRS * share))
    matrices(vocabulary, share**0.5)


def many_abstracts(texts: list[str], home: Path, folder: Path, count: int) -> None:
    source, alone, shared = (folder / f"{name}.jsonl" for name in ("abstracts", "alone", "shared"))
    first = _disambiguate(home, write_abstracts(source, texts, count), alone)
    report(f"{count:,} abstracts, JSON Lines to JSON Lines", _rate(count, first))
    report("resolved mentions an abstract", f"{resolved_mentions(alone) / count:.1f}")
    for title, ending in (("CSV", "csv"), ("Parquet", "parquet")):
        report(f"the same to {title}", _rate(count, _disambiguate(home, source, folder / f"mentions.{ending}")))
    cost = run_command(home, "disambiguate", source, "-o", shared, "--jobs", 2)
    if not filecmp.cmp(alone, shared, shallow=False):
        raise SystemExit("--jobs 2 changed the output.")
    gain = f"{first.seconds / cost.seconds:.2f} times one job's, with identical output"
    report("the same to JSON Lines, `--jobs 2` on two cores", f"{_rate(count, cost)}; {gain}")
    many = 10 * count
    first = _disambiguate(home, write_abstracts(source, texts, many), os.devnull)
    report(f"{many:,} abstracts, {min(len(texts), many):,} distinct, output discarded", _rate(many, first))
    cost = run_command(home, "disambiguate", source, "--format", "jsonl", "-o", os.devnull, "--jobs", 2)
    report("the same with `--jobs 2`", f"{_rate(many, cost)}; {first.seconds / cost.seconds:.2f} times one job's")


def baseline_file(data: Path, home: Path, folder: Path, count: int) -> None:
    source, with_abstract = folder / "pubmed.xml.gz", 0
    with gzip.open(data / "medline/pubmed20n0014.xml.gz") as whole, gzip.open(source, "wb", 1) as part:
        part.write(b"<PubmedArticleSet>\n")
        for _, article in islice(etree.iterparse(whole, tag="PubmedArticle"), count):
            part.write(etree.tostring(article))
            with_abstract += article.find("MedlineCitation/Article/Abstract") is not None
            article.clear()
        part.write(b"</PubmedArticleSet>\n")
    what = f"{count:,} citations, {with_abstract:,} with an abstract, gzipped PubMed XML to JSON Lines"
    report(what, _rate(count, _disambiguate(home, source, folder / "citations.jsonl")))


def long_documents(texts: list[str], home: Path, folder: Path, share: float) -> None:
    joined, source = "\n\n".join(texts), folder / "document.txt"
    for megabytes in DOCUMENT_MEGABYTES:
        source.write_text(joined[: round(megabytes * share * 1e6)], "utf-8")
        report(f"one document of {megabytes * share:g} MB", _spent(_disambiguate(home, source, folder / "one.jsonl")))


def pair_files(vocabulary: wsd.Vocabulary, folder: Path, count: int) -> None:
    """By terms, each mention of a concept takes any of its terms."""
    ids, table, chance = list(vocabulary), vocabulary.snapshot.concepts, random.Random(0)
    names = {"ids": [[id] for id in ids], "terms": [table.terms.list_at(row) or [id] for row, id in enumerate(ids)]}
    for kind, sides in pair_sets(vocabulary, count).items():
        for way, choices in names.items():
            source = write_pairs(
                folder / "pairs.tsv", *([chance.choice(choices[row]) for row in side.tolist()] for side in sides)
            )
            arguments = "similarity", "--pairs", source, "--format", "tsv", "-o", folder / "scores.tsv"
            cost = run_command(vocabulary.home.folder, *arguments, one_core=True)
            report(f"{count:,} {kind} pairs from a file, by {way}", _spent(cost))


def matrices(vocabulary: wsd.Vocabulary, share: float) -> None:
    """Of two lists, since a list against itself takes half the time. A new `Vocabulary` remembers no scores."""

    def fill(lists: list[list[str]], measure: str) -> None:
        wsd.Vocabulary(vocabulary.home).matrix(*lists, measure=measure)

    ids, chance = list(vocabulary), np.random.default_rng(0)
    for measure in ("lin", "profile", "vector", "lesk"):
        side = round((MATRIX_SIDE if measure == "lin" else RELATEDNESS_SIDE) * share)
        lists = chance.choice(ids, (2, side), replace=False).tolist()
        taken = median_seconds(partial(fill, lists, measure), 1)
        report(f"`Vocabulary.matrix`, {side:,} by {side:,}, `{measure}`", f"{taken:.2f} s")


def _disambiguate(home: Path, source: Path, output: Path | str) -> Cost:
    format = Path(output).suffix.lstrip(".") or "jsonl"
    return run_command(home, "disambiguate", source, "--format", format, "-o", output, one_core=True)


def _rate(count: int, cost: Cost) -> str:
    return f"{count / cost.seconds:,.0f} a second: {_spent(cost)}"


def _spent(cost: Cost) -> str:
    return f"{cost.seconds:.1f} s ({cost.cpu_seconds:.1f} CPU s), {cost.megabytes:,.0f} MB"
