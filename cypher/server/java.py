"""A Java that Neo4j supports: the machine's own, or else conda-forge's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Coroutine
from contextlib import closing
from pathlib import Path

from cypher.errors import ServerError
from cypher.progress import log
from cypher.server.environment import child_environment
from cypher.server.locks import locked

FETCHED_VERSION = 21
EXECUTABLE = "java.exe" if sys.platform == "win32" else "java"
CONDA_JAVA_HOME = "Library/lib/jvm" if sys.platform == "win32" else "lib/jvm"
PROBE_TIMEOUT_SECONDS = 60


def machine_java(versions: tuple[int, ...]) -> Path | None:
    """The Java of JAVA_HOME or the PATH, if it is one of these versions."""
    java_home = os.environ.get("JAVA_HOME")
    candidates = [java_home and Path(java_home, "bin", EXECUTABLE), shutil.which("java")]
    for candidate in filter(None, candidates):
        if java := _working_java(Path(candidate), versions):
            return java
    return None


def ensure_fetched_java(cache: Path) -> Path:
    """The cache's Java, fetched first if it is absent or does not run."""
    prefix = cache / f"java-{FETCHED_VERSION}"
    if java := _java_in(prefix):
        return java
    cache.mkdir(parents=True, exist_ok=True)
    with locked(cache / "java.lock", "Waiting for another command that is fetching Java"):
        if not _java_in(prefix):
            log.info(f"Fetching Java {FETCHED_VERSION} (240 MB, once) into {cache}")
            _install(prefix, staging=cache / "java.partial")
        if java := _java_in(prefix):
            return java
    raise ServerError(
        f"The Java fetched into {prefix} does not run on this machine. "
        f"Install Java {FETCHED_VERSION} and put it on the PATH."
    )


def _java_in(prefix: Path) -> Path | None:
    return _working_java(prefix / CONDA_JAVA_HOME / "bin" / EXECUTABLE, (FETCHED_VERSION,))


def _working_java(launcher: Path, versions: tuple[int, ...]) -> Path | None:
    """Return the real executable behind `launcher`: a shim's process id would not be the server's."""
    try:
        answer = subprocess.run(
            [launcher, "-Xmx32m", "-XshowSettings:properties", "-version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=child_environment(),
            timeout=PROBE_TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    lines = answer.stderr.decode(errors="replace")
    properties = dict(re.findall(r"^\s+(java\.[\w.]+) = (.*?)\r?$", lines, re.MULTILINE))
    if properties.get("java.specification.version") not in [str(version) for version in versions]:
        return None
    executable = Path(properties["java.home"], "bin", EXECUTABLE)
    return executable if executable.is_file() else launcher


def _install(prefix: Path, staging: Path) -> None:
    shutil.rmtree(staging, ignore_errors=True)
    try:
        _run(_solve_and_install(staging))
        shutil.rmtree(prefix, ignore_errors=True)
        (staging / "prefix").replace(prefix)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _run(work: Coroutine[None, None, None]) -> None:
    """Run in a thread of its own, because a notebook's thread already runs an event loop."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(work)
        try:
            thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)  # or Ctrl-C would wait for the whole download


async def _solve_and_install(staging: Path) -> None:
    import rattler

    mirror = os.environ.get("WSD_CONDA_MIRROR")
    try:
        records = await rattler.solve(
            [mirror or "conda-forge"],
            [f"openjdk {FETCHED_VERSION}.*"],
            gateway=rattler.Gateway(cache_dir=staging / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, staging / "prefix", cache_dir=staging / "packages", show_progress=sys.stderr.isatty()
        )
    except Exception as error:  # rattler's errors have no base class of their own
        cause = re.sub(r"//[^/@\s]+@", "//", str(error).strip().partition("\n")[0]).rstrip(".:")
        raise ServerError(
            f"Cannot fetch Java from {'WSD_CONDA_MIRROR' if mirror else 'conda-forge'}: {cause}. "
            f"Check the network, set WSD_CONDA_MIRROR to a working mirror, or install Java {FETCHED_VERSION}."
        ) from error
