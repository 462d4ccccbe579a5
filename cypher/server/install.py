"""The cache of programs that all homes share."""

import os
from dataclasses import dataclass
from pathlib import Path

from cypher.errors import ServerError
from cypher.server.jars import ensure_jars
from cypher.server.java import ensure_fetched_java, machine_java
from cypher.server.release import PINNED, Release


@dataclass(frozen=True)
class Installation:
    release: Release
    java: Path
    jars: Path


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("WSD_CACHE") or user_cache_path("biowsd", appauthor=False)
    return Path(chosen).expanduser().resolve()


def install(release: Release, cache: Path, *, use_machine_java: bool = True) -> Installation:
    try:
        jars = ensure_jars(release, cache)
        java = machine_java(release.java_versions) if use_machine_java else None
        return Installation(release, java or ensure_fetched_java(cache), jars)
    except OSError as error:
        raise ServerError(
            f"Cannot put Neo4j in {cache}: {error.strerror or error}. "
            "Set WSD_CACHE to a writable folder with 2 GB free."
        ) from error


def fetch(folder: Path | None = None) -> Path:
    """Fetch all that the server needs, into the shared cache or into `folder`, and return which.

    A `folder` is for carrying to an offline machine, so it gets Java even if this machine has one.
    """
    cache = cache_folder() if folder is None else folder.resolve()
    install(PINNED, cache, use_machine_java=folder is None)
    return cache
