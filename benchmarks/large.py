"""Loading large vocabularies."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import median_seconds, report, run_command
from benchmarks.phases import phases_of
from benchmarks.synthetic_umls import generate
from wsd.loading import load_umls


def umls(home: Path, scale: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sentence = generate(Path(folder), scale)
        seconds = peak = 0.0
        for phase in phases_of(partial(load_umls, folder, home=home), home):
            report(phase.name, str(phase))
            seconds, peak = seconds + phase.seconds, max(peak, phase.megabytes)
    report(f"`wsd load umls`, {scale:g} of the UMLS's size", f"{seconds:.0f} s, {peak:,.0f} MB")
    run_command(home, "server", "stop")
    taken = median_seconds(lambda: run_command(home, "disambiguate", "--text", sentence))
    peak = run_command(home, "disambiguate", "--text", sentence).megabytes
    report("one sentence, server stopped", f"{taken:.2f} s, {peak:,.0f} MB")


def supplementary(data: Path, home: Path) -> None:
    cost = run_command(home, "load", "mesh", data / "mesh/desc2024.xml.gz", data / "mesh/supp2024.xml.gz")
    report("`wsd load mesh`, MeSH 2024 with supplementary records", f"{cost.seconds:.0f} s, {cost.megabytes:,.0f} MB")
