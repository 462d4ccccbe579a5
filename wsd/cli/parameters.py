"""Options that several commands share."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from wsd.formats.word_lists import read_stoplist
from wsd.options import (
    AGGREGATOR_NAMES,
    ENGINE_NAMES,
    FEATURE_NAMES,
    IC_NAMES,
    LEARNER_NAMES,
    MEASURE_NAMES,
    METHOD_NAMES,
    SENSERELATE_OPTIONS,
    Learning,
    Options,
)

if TYPE_CHECKING:
    from wsd.home import Home
    from wsd.loading.consent import Consent
    from wsd.vocabulary import Vocabulary

F = TypeVar("F", bound=Callable[..., Any])


def named_inputs() -> list[Path]:
    inputs: list[Path] = click.get_current_context().meta.setdefault("wsd.inputs", [])
    return inputs


class _Input(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        named_inputs().append(Path(value))
        return super().convert(value, param, ctx)


FILE, OUTPUT = _Input(path_type=Path, allow_dash=True), click.Path(path_type=Path, allow_dash=True)


class _Text(click.ParamType[str]):
    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            value.encode()
        except UnicodeEncodeError:
            self.fail("it is not UTF-8. Set the terminal to UTF-8.", param, ctx)
        return value


TEXT = _Text()


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value is not None:
        context.meta[f"wsd.{parameter.name}"] = value


home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    callback=_remember,
    expose_value=False,
    help="The vocabulary's folder. [default: WSD_HOME, else the user's data folder]",
)
engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINE_NAMES),
    default="snapshot",
    callback=_remember,
    expose_value=False,
    help="Read the snapshot, or ask Neo4j.",
)
ic_option = click.option("--ic", type=click.Choice(IC_NAMES), default=Options.ic, help="The information content.")
comparison_options = together(
    click.option("--measure", type=click.Choice(MEASURE_NAMES), default=Options.measure),
    ic_option,
    click.option(
        "--relations",
        default=",".join(Options.relations),
        callback=lambda _context, _option, names: [name.strip() for name in names.split(",")],
        help="For lesk and vector: the neighbours whose definitions extend a concept's own.",
    ),
    click.option(
        "--stoplist",
        type=FILE,
        callback=lambda _context, _option, path: read_stoplist(path) if path else [],
        help="Further stop words: a word or a /regular expression/ on each line.",
    ),
)


def _only_if_given(command: Callable[..., None]) -> Any:
    """Pass on only the method's options that the user gave, since giving one of SenseRelate's chooses it."""

    @functools.wraps(command)
    def run(**values: object) -> None:
        source = click.get_current_context().get_parameter_source
        unset = {name for name in _METHOD_CHOICES if source(name) is click.core.ParameterSource.DEFAULT}
        command(**{name: value for name, value in values.items() if name not in unset})

    return run


_METHOD_CHOICES = ("method", *SENSERELATE_OPTIONS)
method_options = together(
    click.option(
        "--method",
        type=click.Choice(METHOD_NAMES),
        default=Options.method,
        help="An option of senserelate, such as --measure or --window, chooses it.",
    ),
    comparison_options,
    click.option("--window", type=click.IntRange(1), default=Options.window, help="Content terms on each side."),
    click.option("--weight/--no-weight", default=Options.weight, help="Count nearer terms for more."),
    click.option(
        "--aggregator",
        type=click.Choice([*AGGREGATOR_NAMES, "avg"]),
        default=Options.aggregator,
        callback=lambda _context, _option, name: "mean" if name == "avg" else name,
        help="How the context terms' scores are joined.",
    ),
    click.option("--adapt", is_flag=True, help="Learn from the input itself, which is then held in memory."),
    click.option("--model", type=FILE, help="Use this file from `wsd train` for the words that it knows."),
    engine_option,
    home_option,
    _only_if_given,
)
learning_options = together(
    click.option("--learner", type=click.Choice(LEARNER_NAMES), default=Learning.learner),
    click.option(
        "--features",
        default=",".join(Learning.features),
        callback=lambda _context, _option, names: tuple(name.strip() for name in names.split(",")),
        help=f"Any of {', '.join(FEATURE_NAMES)}.",
    ),
    click.option("--encoder", metavar="NAME-OR-DIR", help="Add the vectors of a Hugging Face model in ONNX form."),
)
choices_option = click.option(
    "--choices", type=FILE, metavar="DIR", help="A folder of WORD.choices files, for labels such as M1."
)
filter_options = together(
    click.option(
        "--branch",
        "branches",
        type=TEXT,
        multiple=True,
        callback=lambda _context, _option, values: [it for value in values for it in re.split(r",(?! )", value)],
        help="Report only senses under a tree number or concept, such as C04 or Neoplasms. May be repeated.",
    ),
    click.option(
        "--type",
        "types",
        type=TEXT,
        multiple=True,
        help="Report only senses of a semantic type or group, such as T047 or DISO. May be repeated.",
    ),
)
discard_option = click.option(
    "--discard-edits", is_flag=True, help="Go on even if that destroys work done in the graph."
)


def output_options(formats: Sequence[str]) -> Callable[[F], F]:
    return together(
        click.option("--format", type=click.Choice(formats), help=f"[default: by -o's ending, else {formats[0]}]"),
        click.option("-o", "--output", type=OUTPUT, help="Write to this file instead of standard output."),
    )


def chosen_home() -> Home:
    from wsd.home import Home

    return Home(click.get_current_context().meta.get("wsd.home"))


def open_vocabulary(engine: str | None = None) -> Vocabulary:
    from wsd.vocabulary import Vocabulary

    context = click.get_current_context()
    engine = engine or context.meta.get("wsd.engine", "snapshot")
    return context.with_resource(Vocabulary(chosen_home(), engine=engine))


def consent(discard_edits: bool) -> Consent:
    """Ask on a terminal; elsewhere only the flag says yes."""
    if discard_edits or not (sys.stdin.isatty() and sys.stderr.isatty()):
        return discard_edits
    return lambda loss: click.confirm(f"{loss}\nGo on?", err=True)
