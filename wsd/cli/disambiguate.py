"""`wsd disambiguate`."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from cypher.progress import log, progress
from wsd.bulk.throughput import favour_throughput
from wsd.bulk.workers import Worker
from wsd.cli.input import Given, input_options
from wsd.cli.mentions import given_senses, mention_options
from wsd.cli.output import ENDINGS, chosen_format, destination
from wsd.cli.parameters import TEXT, open_vocabulary, output_options
from wsd.documents import Request, as_documents
from wsd.options import CLUES, OptionValues, chosen_options

if TYPE_CHECKING:
    from wsd.bulk.running import Task
    from wsd.results import Result

    Saving = AbstractContextManager[Callable[[Result], None] | None]

# About two batches of text.
_BYTES_A_WORKER = 2_000_000
_PER_DOCUMENT = ("table", "jsonl", "tsv", "csv", "parquet", "ris")
FORMATS = (*_PER_DOCUMENT, "pubtator", "bioc-xml", "bioc-json", "html", "answers", "key")


@click.command()
@input_options
@mention_options
@click.option("--per", type=click.Choice(["mention", "document"]), default="mention", help="What a row is.")
@click.option("--save", type=TEXT, metavar="NAME", help="Also store the results in the graph, as this collection.")
@click.option("--save-text", is_flag=True, help="Store each document's full text too.")
@click.option("--skip-bad", is_flag=True, help="Name and count bad records, and go on.")
@click.option("-j", "--jobs", type=click.IntRange(1), default=1, help="Processes to use. The output is the same.")
@output_options(FORMATS)
@click.option(
    "--output-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a part for each input file here, as JSON Lines by default. The same command resumes.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Spread the files over this Dask cluster. Needs --output-dir.")
def disambiguate(
    given: Given,
    targets: tuple[str, ...],
    candidates: str | None,
    per: str,
    save: str | None,
    save_text: bool,
    skip_bad: bool,
    jobs: int,
    format: str | None,
    output: Path | None,
    output_dir: Path | None,
    scheduler: str | None,
    **options: Unpack[OptionValues],
) -> None:
    """Resolve the terms of a text, of files and folders, or of standard input.

    Reads plain text, CSV, TSV, xlsx, RIS, JSON Lines, PubMed XML, MEDLINE, PubTator and BioC, gzipped or not.
    """
    favour_throughput()  # Before the imports, which it also speeds up.
    is_shared = not (output_dir or options.get("adapt") or save is not None)
    started = _early_workers(given, jobs) if is_shared else []
    from wsd.bulk.resolving import Resolver
    from wsd.bulk.running import Task
    from wsd.formats.outputs import Output
    from wsd.formats.result_rows import RowLayout

    format = (format or "jsonl") if output_dir else chosen_format(format, output, FORMATS)
    for is_wrong, message in [
        (save_text and save is None, "--save-text needs --save NAME."),
        (per == "document" and format not in _PER_DOCUMENT, f"--per document gives rows, which {format} has not."),
        (format == "parquet" and not (output or output_dir) and sys.stdout.isatty(), "Parquet is binary. Give -o."),
        (scheduler and not output_dir, "--scheduler writes a part for each file. Give --output-dir."),
        (scheduler and jobs > 1, "--jobs is for this machine. Start more of the cluster's workers instead."),
        (output_dir and (output or given.text is not None), "--output-dir takes files, and goes without -o."),
        (output_dir and (save is not None or format == "html"), "--output-dir goes with neither --save nor html."),
    ]:
        if is_wrong:
            raise click.UsageError(message)
    vocabulary = open_vocabulary()
    resolver = Resolver(vocabulary.engine, chosen_options(options))
    request = Request(targets, given_senses(vocabulary, candidates))
    task = Task(resolver, request, given.reading, Output(format, RowLayout(per)), skip_bad)
    with _ending_tidily():
        if output_dir:
            skipped = _write_parts(task, given, output_dir, jobs, scheduler)
        else:
            saving = nullcontext() if save is None else vocabulary.collections.saving(save, with_text=save_text)
            skipped = _write_output(task, given, output, jobs, started, saving)
    if skipped:
        log.warning("Skipped %s bad %s.", f"{skipped:,}", "record" if skipped == 1 else "records")


def _early_workers(given: Given, jobs: int) -> list[Worker]:
    """Those that the input's size calls for, so that they import while this process does. Others start when needed."""
    size = sum(path.stat().st_size for path in given.paths if path.is_file())
    keep = click.get_current_context().with_resource
    return [keep(closing(Worker("wsd.bulk.running"))) for _ in range(min(jobs - 1, size // _BYTES_A_WORKER))]


def _write_parts(task: Task, given: Given, folder: Path, jobs: int, scheduler: str | None) -> int:
    from wsd.bulk.cluster import on_cluster
    from wsd.bulk.parts import write_parts

    if scheduler and not task.resolver.can_travel:
        raise click.UsageError("--scheduler reads the snapshot. Leave out --engine cypher.")
    ending = ENDINGS.get(task.output.format, task.output.format)
    return write_parts(task, given.paths, folder, ending, jobs, partial(on_cluster, scheduler) if scheduler else None)


def _write_output(
    task: Task, given: Given, output: Path | None, jobs: int, started: list[Worker], saving: Saving
) -> int:
    from wsd.bulk.running import Tally, documents_of, opened, write_files, write_results

    files, format = given.files(), task.output.format
    shown = bool(files) and (output is not None or not sys.stdout.isatty())
    with (
        destination(output, format, files, for_excel=task.output.is_sheet) as stream,
        saving as keep,
        progress("Documents", shown=shown) as advance,
    ):
        tally = Tally(advance)
        if files and not keep and format != "html":
            write_files(task, files, stream, tally, jobs, started)
            return tally.skipped

        def noted(result: Result) -> Result:
            if not files and task.request.targets and not result.mentions:
                log.warning("Warning: the text does not hold %s.", " or ".join(map(repr, task.request.targets)))
            if keep:
                keep(result)
            return result

        task, sources = opened(task, files)
        documents = documents_of(task, sources, tally) if files else as_documents(given.documents(), *task.request)
        if format == "html":
            from wsd.explaining import explain
            from wsd.formats.html import write_report

            if jobs > 1:
                log.warning("Warning: the report is made in one process.")
            explained = explain(task.resolver.engine, documents, task.resolver.options, CLUES)
            write_report(((noted(result), reasons) for result, reasons in explained), stream)
        else:
            write_results(task.output, map(noted, task.resolver.results(documents, jobs)), stream)
        return tally.skipped


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """A batch system ends a job with SIGTERM, which would otherwise leave workers and a partial file behind."""
    before = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
