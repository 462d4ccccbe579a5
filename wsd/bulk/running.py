"""From files to one stream of output. Every job parses, resolves and encodes; the caller also cuts and writes."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cypher.errors import InputError
from cypher.progress import log
from wsd.bulk.batches import RawBatch, raw_batches
from wsd.bulk.resolving import Resolver
from wsd.bulk.workers import Worker, shared_out
from wsd.documents import Document, Request
from wsd.formats.inputs import Reading, file_sources
from wsd.formats.outputs import Chunk, Output
from wsd.formats.records import Source
from wsd.formats.tables import in_batches, printable
from wsd.results import Result

_RESULTS_AT_ONCE = 500


@dataclass(frozen=True)
class Task:
    """All that a worker needs to know."""

    resolver: Resolver
    request: Request
    reading: Reading
    output: Output
    skip_bad: bool = False


@dataclass
class Tally:
    """Counts documents, and names each record that is skipped."""

    advance: Callable[[float], None] = lambda _amount: None
    note: Callable[[str], None] = lambda message: log.warning("Skipped %s", printable(message))
    documents: int = 0
    skipped: int = 0

    def count(self, documents: int) -> None:
        self.documents += documents
        self.advance(documents)

    def skip(self, message: str) -> None:
        self.skipped += 1
        self.note(message)


class _Done(NamedTuple):
    chunk: Chunk
    documents: int
    skipped: list[str]


def opened(task: Task, files: Sequence[Path]) -> tuple[Task, Iterator[Source]]:
    """The files' sources, and the task with the columns of all of them in its output."""
    sources = (source for file in files for source in file_sources(file, task.reading))
    if not task.output.has_header:
        return task, sources
    first = next(sources, None)
    seen = [(first.columns, first.has_fields)] if first else []
    for file in files if files and files[0].suffix.lower() == ".zip" else files[1:]:
        if (task.reading.folder / file).is_file():  # A pipe can be read only once.
            seen += [(source.columns, source.has_fields) for source in file_sources(file, task.reading)]
    columns = tuple(dict.fromkeys(name for names, _ in seen for name in names))
    has_fields = any(has for _, has in seen)

    def checked() -> Iterator[Source]:
        yield from filter(None, [first])
        for source in sources:
            if not set(source.columns) <= set(columns) or source.has_fields > has_fields:
                raise InputError(f"{source.name} has columns that the files before it lack. Give it first.")
            yield source

    return replace(task, output=task.output.for_columns(columns, has_fields)), checked()


def write_files(
    task: Task, files: Sequence[Path], stream: BinaryIO, tally: Tally, jobs: int = 1, started: Sequence[Worker] = ()
) -> None:
    task, sources = opened(task, files)
    jobs = task.resolver.usable_jobs(jobs)
    if task.resolver.options.adapt:
        results = task.resolver.results(documents_of(task, sources, tally))
        write_results(task.output, results, stream)
        return

    def chunks() -> Generator[Chunk]:
        with closing(shared_out(partial(_work, task), raw_batches(sources), jobs, started)) as answers:
            for done in answers:
                tally.count(done.documents)
                for message in done.skipped:
                    tally.skip(message)
                yield done.chunk

    with closing(chunks()) as each:
        task.output.write(each, stream)


def documents_of(task: Task, sources: Iterable[Source], tally: Tally) -> Iterator[Document]:
    """Parsed in this process."""
    for batch in raw_batches(sources):
        for document in batch.documents(task.request, tally.skip if task.skip_bad else None):
            tally.count(1)
            yield document


def write_results(output: Output, results: Iterable[Result], stream: BinaryIO) -> None:
    output.write(map(output.encode, in_batches(results, _RESULTS_AT_ONCE)), stream)


def _work(task: Task, batch: RawBatch) -> _Done:
    skipped: list[str] = []
    documents = list(batch.documents(task.request, skipped.append if task.skip_bad else None))
    return _Done(task.output.encode(task.resolver.batch_results(documents)), len(documents), skipped)
