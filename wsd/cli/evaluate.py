"""`wsd evaluate`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import click
import msgspec

from cypher.errors import InputError
from cypher.progress import log
from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import (
    FILE,
    choices_option,
    comparison_options,
    engine_option,
    filter_options,
    home_option,
    learning_options,
    method_options,
    open_vocabulary,
    output_options,
    together,
)
from wsd.formats.tables import TABLE_FORMATS, write_rows
from wsd.options import Comparison, Learning, OptionValues, chosen_options

if TYPE_CHECKING:
    from wsd.engines import Engine
    from wsd.evaluation.accuracy import Answer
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
    learning_options,
    click.option("--seed", type=click.IntRange(0), default=0, help="For --method supervised: how the folds are drawn."),
    click.option("--examples", type=click.IntRange(1), help="For --method supervised: learn from this many a sense."),
    output_options(TABLE_FORMATS),
)
_CROSS_VALIDATION_OPTIONS = ("learner", "features", "encoder", "seed", "examples")


@click.group()
@home_option
def evaluate() -> None:
    """Score a method or a measure on labelled data."""


@evaluate.command("msh-wsd")
@sample_options
def msh_wsd(path: Path, **options: Any) -> None:
    """MSH-WSD's folder of ARFF files."""
    from wsd.evaluation.msh_wsd import read_msh_wsd

    if "headings" in options["features"]:
        raise InputError("MSH-WSD's labels were made from its citations' headings. Leave them out of --features.")
    _score_sample(lambda: read_msh_wsd(path), **options)


@evaluate.command("nlm-wsd")
@sample_options
def nlm_wsd(path: Path, **options: Any) -> None:
    """NLM-WSD's folder, with its .choices files."""
    from wsd.evaluation.nlm_wsd import SUBSETS, read_nlm_wsd

    _score_sample(lambda: read_nlm_wsd(path), subsets=SUBSETS, **options)


@evaluate.command("labelled")
@choices_option
@sample_options
def labelled(path: Path, choices: Path | None, **options: Any) -> None:
    """Your own table or JSON Lines, or a PubTator, Senseval-2, plain or mm-xml file."""
    from wsd.evaluation.labelled import read_labelled
    from wsd.formats.word_lists import read_all_choices

    tags = read_all_choices(choices) if choices else {}
    _score_sample(lambda: [example.instance for example in read_labelled(path, tags)], **options)


def _score_sample(
    read: Callable[[], list[Instance]],
    candidates: bool,
    words: Path | None,
    split: str | None,
    format: str | None,
    output: Path | None,
    subsets: Mapping[str, Collection[str]] = {},
    **options: Any,
) -> None:
    from wsd.evaluation.accuracy import accuracy
    from wsd.evaluation.instances import without_candidates
    from wsd.evaluation.provenance import provenance
    from wsd.evaluation.words import described_words

    engine = open_vocabulary().engine
    instances, kinds = described_words(read(), words, split)
    instances = instances if candidates else without_candidates(instances)
    answers, settings = _answers(engine, instances, options)
    scored = accuracy(engine.snapshot, instances, answers, kinds, subsets)
    made_by = provenance(engine.snapshot, **settings, candidates=candidates, split=split)
    low, high = scored.confidence_interval
    note = (
        f"Mean over words {scored.accuracy:.4f} (95% interval {low:.4f} to {high:.4f}), over instances "
        f"{scored.micro_accuracy:.4f}. {scored.gold_missing:,} instances have a sense that the vocabulary lacks."
    )
    _report(scored, made_by, scored.rows(), note, format, output)


def _answers(engine: Engine, instances: list[Instance], given: Any) -> tuple[Iterable[Answer], dict[str, Any]]:
    """By cross-validation or by a method; and the settings to record."""
    learning = {name: given.pop(name) for name in _CROSS_VALIDATION_OPTIONS}
    if given.get("method") == "supervised" and given["model"] is None:
        from wsd.evaluation.cross_validation import cross_validate

        _refuse_given(["candidates", *given.keys() - {"method", "abstain"}], "has no effect on cross-validation")
        how = Learning(learner=learning["learner"], features=learning["features"], encoder=learning["encoder"])
        guesses = cross_validate(engine, instances, how, seed=learning["seed"], examples=learning["examples"])
        return guesses, learning | {"method": "supervised"}
    from wsd.evaluation.answering import answers_to, needs_abstention

    _refuse_given(learning, "is for --method supervised, with no --model")
    if given["abstain"] is None:
        given["abstain"] = needs_abstention(instances)
    options = chosen_options(given)
    return answers_to(engine, instances, options), {"options": options}


def _refuse_given(names: Iterable[str], why: str) -> None:
    for name in names:
        if click.get_current_context().get_parameter_source(name) is not click.core.ParameterSource.DEFAULT:
            raise InputError(f"--{name} {why}. Leave it out.")


@evaluate.command()
@click.argument("path", type=FILE)
@filter_options
@method_options
@output_options(TABLE_FORMATS)
def pubtator(path: Path, format: str | None, output: Path | None, **options: Unpack[OptionValues]) -> None:
    """All words against a PubTator file's mentions, by exact span and concept."""
    from wsd.evaluation.linking import linking
    from wsd.evaluation.provenance import provenance
    from wsd.evaluation.pubtator import read_pubtator_gold

    vocabulary, texts = open_vocabulary(), read_pubtator_gold(path)
    scored = linking(vocabulary.snapshot, texts, vocabulary.disambiguate_all([it.document for it in texts], **options))
    _report(scored, provenance(vocabulary.snapshot, chosen_options(options)), [scored], "", format, output)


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
    _report(scored, provenance(engine.snapshot, comparison), [scored], "", format, output)


@evaluate.command()
@click.argument("runs", type=FILE, nargs=2, metavar="FIRST.json SECOND.json")
@output_options(TABLE_FORMATS)
def compare(runs: tuple[Path, Path], format: str | None, output: Path | None) -> None:
    """Two runs that --format json wrote, by a paired t-test over words."""
    from wsd.evaluation.saved_runs import accuracy_by_word
    from wsd.evaluation.significance import paired_t_test

    difference = paired_t_test(*map(accuracy_by_word, runs))
    _report(difference, {}, [difference], "", format, output)


def _report(
    scored: msgspec.Struct,
    made_by: dict[str, Any],
    rows: Sequence[msgspec.Struct],
    note: str,
    format: str | None,
    output: Path | None,
) -> None:
    format = chosen_format(format, output, TABLE_FORMATS)
    with destination(output, format) as stream:
        if format == "json":
            stream.write(msgspec.json.encode(msgspec.structs.asdict(scored) | made_by) + b"\n")
            return
        header = rows[0].__struct_fields__
        cells: Iterable[tuple[object, ...]] = map(msgspec.structs.astuple, rows)
        if format != "table":
            header, cells = (*header, *made_by), ((*row, *made_by.values()) for row in cells)
        write_rows(header, cells, format, stream)
        if format == "table" and made_by:
            footer = f"{note} Made by {msgspec.json.encode(made_by).decode()}"
            stream.write(f"\n{footer.lstrip()}\n".encode())
        elif note:
            log.info("%s", note)
