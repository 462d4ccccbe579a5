"""Finding a release's files, however they are packed, and reading their rows."""

import gzip
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pyarrow as pa
from pyarrow import csv

from cypher.errors import InputError
from cypher.marker import Source
from cypher.progress import progress
from loader.sources import describe, reading

_FILE = re.compile(r"(?P<table>(MR|LR|SR)[A-Z0-9]+|SEMGROUPS)(\.RRF|\.TXT)?(?P<part>\.[A-Z]{2})?(\.GZ)?")
_BLOCK_BYTES = 2**24

Opener = Callable[[], IO[bytes]]


class Release(ExitStack):
    """The tables in a folder or archive, or in its subfolders. Use it in a `with` block."""

    def __init__(self, path: Path, kind: str) -> None:
        super().__init__()
        self.path, self.kind = path, kind
        self._parts: dict[str, dict[str, tuple[str, Path, Opener]]] = {}
        self._used: dict[Path, None] = {}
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
        self._used.update((file, None) for _, file, _ in chosen)
        fields = {f"f{place}": pa.string() for place in columns.values()}
        where = self.path / table if self.path.is_dir() else f"{table} in {self.path}"
        with reading(Path(where)), progress(f"Reading {table}"), io.BufferedReader(_Joined(chosen)) as stream:
            if not stream.peek(1).strip():
                return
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
        if found := _FILE.fullmatch(PurePosixPath(name.replace("\\", "/")).name.upper()):
            self._parts.setdefault(found["table"], {}).setdefault(found["part"] or "", (name, file, opener))


class _Joined(io.RawIOBase):
    """The parts of a split file as one, since a part may end inside a row."""

    def __init__(self, parts: list[tuple[str, Path, Opener]]) -> None:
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
    def _open(parts: list[tuple[str, Path, Opener]]) -> Iterator[IO[bytes] | gzip.GzipFile]:
        for name, _, opener in parts:
            with opener() as stream:
                yield gzip.GzipFile(fileobj=stream) if name.lower().endswith(".gz") else stream
