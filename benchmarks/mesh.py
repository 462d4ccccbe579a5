"""Loading MeSH 2014, scoring pairs and answering one sentence."""

import json
from pathlib import Path

import numpy as np

import wsd
from benchmarks.measuring import median_seconds, report, run_command
from wsd.arrays import Ints

SENTENCE = "Repeated morphine doses produced tolerance to its analgesic effect in rats."


def load(data: Path, home: Path) -> None:
    cost = run_command(home, "load", "mesh", data / "mesh/desc2014.xml.gz")
    report("`wsd load mesh`, MeSH 2014, server start included", f"{cost.seconds:.0f} s, {cost.megabytes:,.0f} MB")
    run_command(home, "load", "ids", data / "msh-wsd-extras/cui-to-mesh.tsv")


def load_counts(data: Path, home: Path) -> None:
    cost = run_command(home, "load", "counts", data / "counts/mesh_pubmed_counts_2026.tsv")
    report("`wsd load counts`", f"{cost.seconds:.0f} s")


def pair_sets(vocabulary: wsd.Vocabulary, size: int) -> dict[str, tuple[Ints, Ints]]:
    """Most random pairs share only the root, so pairs from one branch are timed too."""
    chance = np.random.default_rng(0)
    branches = np.array([(vocabulary[id].tree_numbers or [""])[0][:3] for id in vocabulary])
    by_branch = np.argsort(branches, kind="stable")
    firsts = chance.integers(len(branches), size=size)
    low, high = (np.searchsorted(branches[by_branch], branches, side)[firsts] for side in ("left", "right"))
    return {
        "random": (firsts, chance.integers(len(branches), size=size)),
        "related": (firsts, by_branch[chance.integers(low, high)]),
    }


def pairs(home: Path) -> None:
    for engine, size in (("snapshot", 5_000_000), ("cypher", 30_000)):
        with wsd.Vocabulary(home, engine=engine) as vocabulary:
            for kind, (firsts, seconds) in pair_sets(wsd.Vocabulary(home), size).items():
                taken = median_seconds(lambda: vocabulary.similarities(firsts, seconds), 3)  # noqa: B023
                report(f"Lin, {engine} engine, {kind} pairs", f"{size / taken:,.0f} a second")


def commands(data: Path, home: Path) -> None:
    run_command(home, "server", "stop")
    taken = median_seconds(lambda: run_command(home, "disambiguate", "--text", SENTENCE))
    report("one sentence, server stopped", f"{taken:.2f} s")
    cost = run_command(home, "evaluate", "msh-wsd", data / "msh-wsd", "--method", "senserelate", "--format", "json")
    report("MSH-WSD by SenseRelate", f"{json.loads(cost.output)['accuracy']:.3f} in {cost.cpu_seconds:.1f} CPU s")
