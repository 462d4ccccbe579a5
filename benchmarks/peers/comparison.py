"""Whole commands on one core. Start-up is the time of the same command on one abstract, or one pair."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from subprocess import CalledProcessError
from typing import NamedTuple

import numpy as np
import pandas as pd

import wsd
from benchmarks.measuring import Cost, median_seconds, report, run_command
from benchmarks.mesh import pair_sets
from benchmarks.peers.environment import Peers
from benchmarks.workloads import abstracts, resolved_mentions, write_abstracts, write_pairs

#: From an input file to an output file.
Program = Callable[[Path, Path], Cost]

#: Each program of `programs.py`, with its package and title.
PEERS = {
    "spacy": ("spacy", "spaCy {} PhraseMatcher"),
    "spacy-cached": ("spacy", "the same, its tokenizer's `max_cache_size` raised"),
    "gilda": ("gilda", "Gilda {}"),
    "mmlite": ("mmlite", "mmlite {}"),
    "hpo3": ("hpo3", "hpo3 {}"),
}
#: Gilda and mmlite would take many minutes over the longer file.
ABSTRACTS = {2_000: ("spacy", "spacy-cached", "gilda", "mmlite"), 20_000: ("spacy", "spacy-cached")}
PAIRS = 1_000_000


class Tool(NamedTuple):
    title: str
    run: Program
    start_up: float


def run(data: Path, home: Path, environment: Path, folder: Path, share: float) -> None:
    vocabulary, texts = wsd.Vocabulary(home), abstracts(data)
    one_text = write_abstracts(folder / "one.jsonl", texts, 1)
    one_pair = write_pairs(folder / "one.tsv", ["D001249"], ["D003139"])
    peers, tools = Peers(environment, folder, vocabulary), {}
    prepare = cache(peers.prepare)
    for name, (package, title) in PEERS.items():
        try:
            titled = title.format(prepare(package))
            tools[name] = _started(titled, partial(peers.run, name), one_pair if name == "hpo3" else one_text)
        except CalledProcessError:
            report(name, "could not be installed or run")

    def disambiguate(source: Path, output: Path) -> Cost:
        return run_command(home, "disambiguate", source, "-o", output, one_core=True)

    def score(source: Path, output: Path) -> Cost:
        arguments = "--pairs", source, "--ic", "seco", "--format", "tsv", "-o", output
        return run_command(home, "similarity", *arguments, one_core=True)

    ours = _started("biowsd", disambiguate, one_text)
    for size, names in ABSTRACTS.items():
        _annotating([ours, *(tools[name] for name in names if name in tools)], texts, folder, round(size * share))
    if "hpo3" in tools:
        _scoring(_started("biowsd", score, one_pair), tools["hpo3"], vocabulary, folder, round(PAIRS * share))


def _started(title: str, program: Program, source: Path) -> Tool:
    """Start-up is the quicker of two runs, since the first may fill caches."""
    return Tool(title, program, min(program(source, source.with_stem("first")).seconds for _ in range(2)))


def _annotating(tools: list[Tool], texts: list[str], folder: Path, count: int) -> None:
    source, output = write_abstracts(folder / "abstracts.jsonl", texts, count), folder / "mentions.jsonl"
    measured = [(tool, tool.run(source, output), f"{resolved_mentions(output) / count:.1f}") for tool in tools]
    _table(f"{count:,} abstracts, all words", "mentions an abstract", count, measured)


def _scoring(ours: Tool, theirs: Tool, vocabulary: wsd.Vocabulary, folder: Path, count: int) -> None:
    ids, outputs = np.array(list(vocabulary), object), (folder / "ours.tsv", folder / "theirs.tsv")
    for kind, (firsts, seconds) in pair_sets(vocabulary, count).items():
        source = write_pairs(folder / "pairs.tsv", ids[firsts], ids[seconds])
        costs = ours.run(source, outputs[0]), theirs.run(source, outputs[1])
        alone = median_seconds(partial(vocabulary.similarities, firsts, seconds, ic="seco")), float(costs[1].output)
        measured = list(zip((ours, theirs), costs, (f"{count / taken:,.0f}" for taken in alone), strict=True))
        _table(f"{count:,} {kind} pairs, Lin", "a second, scoring alone", count, measured)
        scores = [pd.read_csv(output, sep="\t")["score"] for output in outputs]
        print(f"\nThe scores agree to 0.0001 on {np.isclose(*scores, 0, 1e-4).sum():,} pairs.")


def _table(task: str, last_heading: str, count: int, measured: list[tuple[Tool, Cost, str]]) -> None:
    """biowsd comes first."""
    times = np.array([(cost.seconds, cost.seconds - tool.start_up) for tool, cost, _ in measured])
    rates = count / np.where(times > 0, times, np.nan)
    print()
    report(task, "start-up", "a second, whole command", "apart from start-up", "biowsd's ratios", last_heading)
    report(*["---"] * 6)
    for (tool, _, last), own in zip(measured, rates, strict=True):
        ratios = "; ".join(f"{ratio:.1f}" for ratio in rates[0] / own)
        report(tool.title, f"{tool.start_up:.1f} s", *(f"{rate:,.0f}" for rate in own), ratios, last)
