"""Opening source files, whether plain, gzipped or zipped."""

import gzip
import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, cast

from cypher.errors import InputError
from cypher.marker import Source


def describe(kind: str, path: Path) -> Source:
    with reading(path), path.open("rb") as stream:
        return Source(kind, path.name, hashlib.file_digest(stream, "sha256").hexdigest())


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read or unpack `path` into a message that names it."""
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Fetch or copy it again.") from error
    except UnicodeError as error:
        encoding = getattr(error, "encoding", "utf-16").upper()
        raise InputError(f"{path} is not {encoding} text. Save it as UTF-8, which Excel calls CSV UTF-8.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


@contextmanager
def unzipping() -> Iterator[None]:
    """A damaged or encrypted archive raises more than BadZipFile."""
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        raise zipfile.BadZipFile(error) from error


def members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and bytes of each file in `path`. Read them inside `reading(path)`."""
    suffix = path.suffix.lower()
    if suffix == ".zip":
        with path.open("rb") as packed, unzipping(), zipfile.ZipFile(packed) as archive:
            for member in archive.infolist():
                name = PurePosixPath(member.filename).name
                # macOS adds hidden companions to the archives that it makes.
                if not member.is_dir() and not name.startswith("."):
                    with archive.open(member) as stream:
                        yield name, stream
    elif suffix == ".gz":
        with gzip.open(path) as unpacked:
            yield path.stem, cast("IO[bytes]", unpacked)
    else:
        with path.open("rb") as stream:
            yield path.name, stream
