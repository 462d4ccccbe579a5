"""Finding a release's files, however they are packed, and reading their rows."""

import gzip
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

import pyarrow as pa
from pyarrow import csv

from cypher.errors import InputError
from cypher.marker import Source
from cypher.progress import progress
from loader.sources import describe, reading

_FILE = re.compile(r"(?P<table>(MR|LR|SR)[A-Z0-9]+|SEMGROUPS)(\.RRF|\.TXT)?(?P<part>\.[A-Z]{2})?(\.GZ)?")
# An export that quotes or pads its fields would parse, and then match no code.
_BARE_FIELDS = re.compile(rb'[^|"\r\n]+\|(?![ "])')
_BLOCK_BYTES = 2**24

Opener = Callable[[], IO[bytes]]


class _Part(NamedTuple):
    #: On disk, or inside the archive `file`.
    place: PurePath
    file: Path
    open: Opener


class Release(ExitStack):
    """The tables in a folder or archive, or in its subfolders. Use it in a `with` block."""

    def __init__(self, path: Path, kind: str) -> None:
        super().__init__()
        self.path, self.kind = path, kind
        self._parts: dict[str, dict[str, _Part]] = {}
        self._used: dict[Path, None] = {}
        #: Two folders, for each table that both hold and neither holds nearer the top.
        self.rivals: dict[str, tuple[PurePath, PurePath]] = {}
        with reading(path):
            path.stat()
            files = [found for depth in range(3) for found in sorted(path.glob("*/" * depth + "*"))]
            for file in files if path.is_dir() else [path]:
                # An archive in a folder is opened only if it is one of NLM's own.
                if file.suffix.lower() == ".nlm" or (file == path and file.suffix.lower() == ".zip"):
                    self._add_archive(file, self.enter_context(file.open("rb")))
                elif file.is_file():
                    self._add(str(file), file, partial[IO[bytes]](file.open, "rb"))

    def __contains__(self, table: str) -> bool:
        return table in self._parts

    def sources(self) -> list[Source]:
        """The files that were read."""
        return [describe(self.kind, file) for file in self._used]

    def batches(self, table: str, columns: Mapping[str, int]) -> Iterator[pa.RecordBatch]:
        """Some columns, by name and position. Nothing is quoted, and no word means "missing"."""
        parts = self._parts.get(table, {})
        chosen = [parts[""]] if "" in parts else [part for _, part in sorted(parts.items())]
        if not chosen:
            return
        self._used.update((part.file, None) for part in chosen)
        fields = {f"f{place}": pa.string() for place in columns.values()}
        where = f"{table} in {self.path}"
        with reading(Path(where)), progress(f"Reading {table}"), io.BufferedReader(_Joined(chosen)) as stream:
            if not (start := stream.peek(1).strip()):
                return
            if not _BARE_FIELDS.match(start):
                raise InputError(f"{where}, line 1: expected fields between bare | signs. Give the file as NLM has it.")
            try:
                reader = csv.open_csv(
                    stream,
                    csv.ReadOptions(autogenerate_column_names=True, block_size=_BLOCK_BYTES, use_threads=False),
                    csv.ParseOptions(delimiter="|", quote_char=False),
                    csv.ConvertOptions(include_columns=list(fields), column_types=fields),
                )
                for batch in reader:
                    yield batch.rename_columns(list(columns))
            except (pa.ArrowInvalid, pa.ArrowKeyError) as error:
                # Arrow ends its message with the row itself.
                cause = re.sub(r"(got \d+):.*", r"\1", str(error), flags=re.DOTALL)
                raise InputError(f"{where} is cut short or damaged ({cause}). Fetch or copy it again.") from error

    def rows(self, table: str, *places: int) -> Iterator[tuple[str, ...]]:
        for batch in self.batches(table, {str(place): place for place in places}):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def _add_archive(self, file: Path, stream: IO[bytes]) -> None:
        archive = self.enter_context(zipfile.ZipFile(stream))
        for name in sorted(archive.namelist(), key=lambda name: name.count("/")):
            if name.lower().endswith(".nlm"):
                self._add_archive(file, self.enter_context(archive.open(name)))
            else:
                self._add(name, file, partial(archive.open, name))

    def _add(self, name: str, file: Path, opener: Opener) -> None:
        place = PurePath(name.replace("\\", "/"))
        if found := _FILE.fullmatch(place.name.upper()):
            parts = self._parts.setdefault(found["table"], {})
            first = parts.setdefault(found["part"] or "", _Part(place, file, opener)).place
            if first.parent != place.parent and len(first.parts) == len(place.parts):
                self.rivals[found["table"]] = first.parent, place.parent


class _Joined(io.RawIOBase):
    """The parts of a split file as one, since a part may end inside a row."""

    def __init__(self, parts: list[_Part]) -> None:
        self._streams = self._open(parts)
        self._stream = next(self._streams, None)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self._stream is not None:
            if content := self._stream.read(len(buffer)):
                buffer[: len(content)] = content
                return len(content)
            self._stream = next(self._streams, None)
        return 0

    @staticmethod
    def _open(parts: list[_Part]) -> Iterator[IO[bytes] | gzip.GzipFile]:
        for part in parts:
            with part.open() as stream:
                yield gzip.GzipFile(fileobj=stream) if part.place.suffix.lower() == ".gz" else stream
