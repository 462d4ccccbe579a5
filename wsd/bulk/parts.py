"""A folder with one part of output for each input file, so that a run can be spread out and resumed.

A part is whole or absent. A receipt, written after it, records which state of its input it was made from.
"""

import codecs
import hashlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import filelock
import msgspec

from cypher.errors import InputError, WsdError
from cypher.files import remove_partial_files, whole_file
from cypher.progress import log, progress
from loader.sources import describe, reading
from wsd.bulk.running import Tally, Task, write_files
from wsd.bulk.workers import in_workers
from wsd.documents import Document
from wsd.formats.inputs import STANDARD_INPUT, files_of
from wsd.formats.tables import printable

_RECORDS = ".wsd"


class Part(NamedTuple):
    file: Path
    output: Path
    receipt: Path


class Receipt(msgspec.Struct):
    #: The input's size, and when it was last changed.
    state: tuple[int, int]
    skipped: int


class Outcome(NamedTuple):
    skipped: Sequence[str] = ()
    failure: str | None = None


#: Calls the function once for each part, somewhere, and gives the outcomes in any order.
Spread = Callable[[Callable[[Part], Outcome], list[Part]], Generator[Outcome]]


def write_parts(
    task: Task, paths: Sequence[Path], folder: Path, ending: str, jobs: int = 1, spread: Spread | None = None
) -> int:
    """Returns how many records were skipped, those of earlier runs included."""
    task = replace(task, reading=replace(task.reading, folder=Path.cwd()))
    parts, tally, failed = _parts(paths, folder.resolve(), ending), Tally(), 0
    list(task.resolver.batch_results([Document("")]))  # A fault in the options is told once, not for every file.
    with _claimed(folder, _settings(task)):
        pending = [part for part in parts if not _receipt(part)]
        if len(pending) < len(parts):
            log.info("%s of %s files were done already.", len(parts) - len(pending), len(parts))
        if spread:
            outcomes = spread(partial(write_part, task), pending)
        elif jobs == 1 or len(pending) < jobs or not task.resolver.can_travel:
            outcomes = (write_part(task, part, jobs) for part in pending)
        else:
            outcomes = in_workers(partial(write_part, task), pending, jobs)
        with progress("Files", len(pending)) as advance, closing(outcomes):
            for outcome in outcomes:
                advance(1)
                for message in outcome.skipped:
                    tally.skip(message)
                if outcome.failure:
                    log.error("Failed: %s", printable(outcome.failure))
                    failed += 1
        receipts = list(filter(None, map(_receipt, parts)))
    if len(receipts) < len(parts):
        step = "Mend them" if failed else "They changed meanwhile, or the workers do not share this folder. See to that"
        raise InputError(f"{len(parts) - len(receipts)} of {len(parts)} files are not done. {step} and run this again.")
    return sum(receipt.skipped for receipt in receipts)


def write_part(task: Task, part: Part, jobs: int = 1) -> Outcome:
    """The one function that runs for a file, here, in a worker or on a cluster. Running it twice does no harm."""
    skipped: list[str] = []
    try:
        state = _state(task.reading.folder / part.file)
        for path in (part.output, part.receipt):
            path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(part.output) as stream:
            if task.output.is_sheet:
                stream.write(codecs.BOM_UTF8)
            write_files(task, [part.file], stream, Tally(note=skipped.append), jobs)
    except InputError as error:
        return Outcome(skipped, str(error))
    with whole_file(part.receipt) as stream:
        stream.write(msgspec.json.encode(Receipt(state, len(skipped))))
    return Outcome(skipped)


def _parts(paths: Sequence[Path], folder: Path, ending: str) -> list[Part]:
    parts: dict[str, Part] = {}
    for path in paths:
        if path == STANDARD_INPUT or not (path.is_dir() or path.is_file()):
            raise InputError(f"{path} is no file or folder, which --output-dir needs. Check the path.")
        if folder.is_relative_to(path.resolve()):
            raise InputError(f"The output would be inside the input, {path}. Write to another folder.")
        for file in files_of([path]):
            name = f"{file.relative_to(path) if path.is_dir() else file.name}.{ending}"
            part = Part(file, folder / name, folder / _RECORDS / "done" / f"{name}.done")
            # Windows and macOS take names that differ only in case for one.
            if (earlier := parts.setdefault(name.casefold(), part)) is not part:
                raise InputError(f"{earlier.file} and {file} would share a part. Give the folder that holds both.")
    outputs = {part.output for part in parts.values()}
    for part in parts.values():
        if part.file.resolve() in outputs:
            raise InputError(f"{part.file} is an input and would be overwritten. Write to another folder.")
    return list(parts.values())


@contextmanager
def _claimed(folder: Path, settings: bytes) -> Iterator[None]:
    """Keep other runs out, and never mix parts that were made in different ways."""
    records = folder / _RECORDS
    records.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(records / "lock").acquire(timeout=0)
    except filelock.Timeout:
        raise WsdError(f"Another run is writing to {folder}. Wait for it to end.") from None
    with lock:
        remove_partial_files(folder)
        is_begun = any(path.is_file() for path in (records / "done").rglob("*"))
        if is_begun and (records / "settings").read_bytes() != settings:
            raise InputError(
                f"{folder} holds parts made with other options, or another vocabulary or version. Use a new folder."
            )
        with whole_file(records / "settings") as stream:
            stream.write(settings)
        try:
            yield
        finally:
            remove_partial_files(folder)  # What killed workers left.


def _settings(task: Task) -> bytes:
    """A digest of all that shapes the output. A model counts by its content."""
    options, how = task.resolver.options, replace(task.reading, folder=Path())
    if options.model is not None:
        options = replace(options, model=describe("model", Path(options.model)).sha256)
    vocabulary = task.resolver.engine.snapshot.summary.fingerprint
    shaping = [version("biowsd"), vocabulary, options, task.request, how, task.output]
    return hashlib.sha256(msgspec.json.encode(shaping, enc_hook=str)).hexdigest().encode()


def _receipt(part: Part) -> Receipt | None:
    """None unless the part is there, and its input has not changed since."""
    with suppress(OSError, InputError, msgspec.DecodeError):
        receipt = msgspec.json.decode(part.receipt.read_bytes(), type=Receipt)
        if part.output.is_file() and receipt.state == _state(part.file):
            return receipt
    return None


def _state(file: Path) -> tuple[int, int]:
    with reading(file):
        status = file.stat()
    return status.st_size, status.st_mtime_ns
