"""`wsd evaluate`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from cypher.errors import InputError
from cypher.progress import log
from loader.sources import reading
from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import (
    FILE,
    comparison_options,
    engine_option,
    filter_options,
    home_option,
    method_options,
    open_vocabulary,
    output_options,
    together,
)
from wsd.formats.tables import TABLE_FORMATS, write_rows
from wsd.options import Comparison, chosen_options

if TYPE_CHECKING:
    from wsd.evaluation.instances import Instance

sample_options = together(
    click.argument("path", type=FILE),
    click.option("--candidates/--no-candidates", default=True, help="Give the method each word's senses."),
    click.option(
        "--abstain/--no-abstain",
        default=None,
        help="An abstention is right only where the label is None. [default: where needed]",
    ),
    click.option("--words", type=FILE, help="A table of each word's kind and split."),
    click.option("--split", help="Score only the words of this split."),
    method_options,
    output_options(TABLE_FORMATS),
)


@click.group()
@home_option
def evaluate() -> None:
    """Score a method or a measure on labelled data."""


@evaluate.command("msh-wsd")
@sample_options
def msh_wsd(path: Path, **options: Any) -> None:
    """MSH-WSD's folder of ARFF files."""
    from wsd.evaluation.msh_wsd import read_msh_wsd

    _score_sample(lambda: read_msh_wsd(path), path, **options)


@evaluate.command("nlm-wsd")
@sample_options
def nlm_wsd(path: Path, **options: Any) -> None:
    """NLM-WSD's folder, with its .choices files."""
    from wsd.evaluation.nlm_wsd import read_nlm_wsd

    _score_sample(lambda: read_nlm_wsd(path), path, **options)


@evaluate.command("labelled")
@click.option("--choices", type=FILE, metavar="DIR", help="A folder of WORD.choices files, for labels such as M1.")
@sample_options
def labelled(path: Path, choices: Path | None, **options: Any) -> None:
    """Your own table or JSON Lines, or a Senseval-2, plain or mm-xml file."""
    from wsd.evaluation.labelled import read_labelled
    from wsd.formats.word_lists import read_all_choices

    _score_sample(lambda: read_labelled(path, read_all_choices(choices) if choices else {}), path, **options)


for alias in ("sval2", "table"):
    evaluate.add_command(click.Command(alias, callback=labelled.callback, params=labelled.params, hidden=True))


def _score_sample(
    read: Callable[[], list[Instance]],
    path: Path,
    candidates: bool,
    words: Path | None,
    split: str | None,
    format: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    from wsd.evaluation.accuracy import WordAccuracy, accuracy
    from wsd.evaluation.instances import without_candidates
    from wsd.evaluation.provenance import provenance
    from wsd.evaluation.words import described_words

    vocabulary = open_vocabulary()
    instances, kinds = described_words(read(), words, split)
    instances = instances if candidates else without_candidates(instances)
    if options["abstain"] is None:
        options["abstain"] = any(it.gold is None or it.document.candidates is None for it in instances)
    results = vocabulary.disambiguate_all([instance.document for instance in instances], **options)
    scored = accuracy(vocabulary.snapshot, instances, (result.mentions[0] for result in results), kinds)
    made_by = provenance(vocabulary.snapshot, chosen_options(options), candidates=candidates, split=split)  # type: ignore[arg-type]
    overall = WordAccuracy("(mean over words)", "", scored.instances, scored.accuracy, scored.coverage, scored.majority)
    low, high = scored.confidence_interval
    note = (
        f"Mean over words {scored.accuracy:.4f} (95% interval {low:.4f} to {high:.4f}), over instances "
        f"{scored.micro_accuracy:.4f}. {scored.gold_missing:,} instances have a sense that the vocabulary lacks."
    )
    _report(scored, made_by, [*scored.words, *scored.kinds, overall], note, format, output, path)


@evaluate.command()
@click.argument("path", type=FILE)
@filter_options
@method_options
@output_options(TABLE_FORMATS)
def pubtator(path: Path, format: str | None, output: Path | None, **options: Any) -> None:
    """All words against a PubTator file's mentions, by exact span and concept."""
    from wsd.evaluation.linking import linking
    from wsd.evaluation.provenance import provenance
    from wsd.evaluation.pubtator import read_pubtator_gold

    vocabulary, texts = open_vocabulary(), read_pubtator_gold(path)
    scored = linking(vocabulary.snapshot, texts, vocabulary.disambiguate_all([it.document for it in texts], **options))
    _report(scored, provenance(vocabulary.snapshot, chosen_options(options)), [scored], "", format, output, path)  # type: ignore[arg-type]


@evaluate.command()
@click.argument("path", type=FILE)
@comparison_options
@engine_option
@home_option
@output_options(TABLE_FORMATS)
def ratings(path: Path, format: str | None, output: Path | None, **options: Any) -> None:
    """A measure against people's ratings of pairs, such as Mayo's or UMNSRS."""
    from wsd.evaluation.provenance import provenance
    from wsd.evaluation.ratings import agreement, read_ratings

    engine, comparison = open_vocabulary().engine, Comparison(**options)
    scored = agreement(engine, read_ratings(path), comparison)
    _report(scored, provenance(engine.snapshot, comparison), [scored], "", format, output, path)


@evaluate.command()
@click.argument("runs", type=FILE, nargs=2, metavar="FIRST.json SECOND.json")
@output_options(TABLE_FORMATS)
def compare(runs: tuple[Path, Path], format: str | None, output: Path | None) -> None:
    """Two runs that --format json wrote, by a paired t-test over words."""
    from wsd.evaluation.significance import paired_t_test

    def by_word(path: Path) -> dict[str, float]:
        try:
            with reading(path):
                return {it["word"]: it["accuracy"] for it in msgspec.json.decode(path.read_text("utf-8-sig"))["words"]}
        except (msgspec.DecodeError, KeyError, TypeError):
            raise InputError(f"{path} is no run over words. Write one with `wsd evaluate ... --format json`.") from None

    difference = paired_t_test(*map(by_word, runs))
    _report(difference, {}, [difference], "", format, output, *runs)


def _report(
    scored: msgspec.Struct,
    made_by: dict[str, Any],
    rows: Sequence[msgspec.Struct],
    note: str,
    format: str | None,
    output: Path | None,
    *inputs: Path,
) -> None:
    format = chosen_format(format, output, TABLE_FORMATS)
    with destination(output, format, inputs) as stream:
        if format == "json":
            stream.write(msgspec.json.encode(msgspec.structs.asdict(scored) | made_by) + b"\n")
            return
        header = rows[0].__struct_fields__
        cells: Iterable[tuple[object, ...]] = map(msgspec.structs.astuple, rows)
        if format != "table":
            header, cells = (*header, *made_by), ((*row, *made_by.values()) for row in cells)
        write_rows(header, cells, format, stream)
        if format == "table" and made_by:
            stream.write(f"\n{note} Made by {msgspec.json.encode(made_by).decode()}\n".replace("\n ", "\n").encode())
        elif note:
            log.info("%s", note)
