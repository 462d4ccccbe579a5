"""The default method's accuracy, on the data that it was fitted on and on the rest."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

import wsd
from benchmarks.datasets import BC5CDR_BRANCHES, SELDOM_LABELLED, abbreviation_sets, medline_texts, msh_wsd, skewed
from benchmarks.measuring import report
from wsd.evaluation.accuracy import Accuracy, accuracy
from wsd.evaluation.instances import Instance, without_candidates
from wsd.evaluation.linking import Linking, linking
from wsd.evaluation.pubtator import read_pubtator_gold
from wsd.filters import SenseFilter
from wsd.options import Options, OptionValues
from wsd.results import Result
from wsd.snapshot.lookup import resolve_all


def scored(vocabulary: wsd.Vocabulary, instances: Sequence[Instance], **options: Unpack[OptionValues]) -> Accuracy:
    results = vocabulary.disambiguate_all([instance.document for instance in instances], **options)
    return accuracy(vocabulary.snapshot, instances, (result.mentions[0] for result in results))


def _outside(branches: SenseFilter, results: Sequence[Result]) -> list[Result]:
    ids = list({mention.concept for result in results for mention in result.mentions if mention.concept})
    inside = {
        id for id, row in zip(ids, resolve_all(branches.snapshot, ids).tolist(), strict=True) if branches.admits(row)
    }
    return [
        Result(it.document, [mention for mention in it.mentions if mention.concept not in inside]) for it in results
    ]


def default_method(data: Path, home: Path) -> None:
    """Each figure has its expected calibration error in brackets."""
    vocabulary, splits = wsd.Vocabulary(home), msh_wsd(data)
    everything = [*splits["tune"], *splits["report"]]
    tuned = {instance.word for instance in splits["tune"]}

    def by_split(what: str, instances: list[Instance], **options: Unpack[OptionValues]) -> None:
        parts = [[it for it in instances if (it.word in tuned) == wanted] for wanted in (True, False)]
        figures = [scored(vocabulary, part, **options) for part in (*parts, instances)]
        report(what, " | ".join(f"{it.accuracy:.3f} ({it.calibration_error:.3f})" for it in figures))

    for name, instances in {
        "": everything,
        ", 9:1": skewed(everything, 1 / 9),
        ", one sense": skewed(everything, 0),
    }.items():
        by_split(f"MSH-WSD, candidates given{name}", instances, abstain=False)
        by_split("the same with `--adapt`", instances, abstain=False, adapt=True)
    by_split("MSH-WSD, no candidates", without_candidates(everything))

    seldom = SenseFilter(vocabulary.snapshot, Options(branches=SELDOM_LABELLED))
    figures: dict[str, list[Linking]] = {"": [], ", without links in the branches that it seldom labels": []}
    for name in ("Training", "Development"):
        texts = [
            text._replace(gold={span: label for span, label in text.gold.items() if re.fullmatch(r"D\d+", label)})
            for text in read_pubtator_gold(data / f"bc5cdr/CDR_{name}Set.PubTator.txt")
        ]
        results = list(vocabulary.disambiguate_all([text.document for text in texts], branches=BC5CDR_BRANCHES))
        for found, some in zip(figures.values(), (results, _outside(seldom, results)), strict=True):
            found.append(linking(vocabulary.snapshot, texts, some))
    for name, found in figures.items():
        cells = " | ".join(f"{it.f1:.3f} ({it.calibration_error:.3f})" for it in found)
        report(f"BC5CDR, all words, F1{name}", f"{cells} |")

    for name, instances in abbreviation_sets(vocabulary.snapshot, medline_texts(data))._asdict().items():
        figure = scored(vocabulary, instances)
        report(
            f"{len(instances):,} abbreviations, {name}",
            f"| {figure.micro_accuracy:.3f} ({figure.calibration_error:.3f}) |",
        )
