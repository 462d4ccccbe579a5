"""Neo4j's jars: downloaded from Maven Central and checked against a lock file."""

import hashlib
import logging
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from cypher.errors import ServerError
from cypher.progress import log, progress
from cypher.server.locks import locked
from cypher.server.release import Release

DOWNLOAD_THREADS = 6
DOWNLOAD_ATTEMPTS = 3
SILENCE_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def filename(self) -> str:
        parts = [f"{self.group}.{self.artifact}", self.version, self.classifier]
        return "-".join(filter(None, parts)) + ".jar"

    def is_whole_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256


def read_lock(lock: Path) -> list[Jar]:
    jars = []
    for line in lock.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            coordinates, size, sha256 = line.split()
            group, artifact, version, *classifier = coordinates.split(":")
            jars.append(Jar(group, artifact, version, "".join(classifier), int(size), sha256))
    return jars


def ensure_jars(release: Release, cache: Path) -> Path:
    """Return the folder of the release's jars, having fetched any that are absent or damaged."""
    jars = read_lock(release.lock)
    # The whole folder goes on the class path, so two different locks must never share one.
    fingerprint = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:8]
    folder = cache / f"neo4j-{release.version}-{fingerprint}"
    if not _lacking(jars, folder):
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    with locked(cache / "neo4j.lock", "Waiting for another command that is fetching Neo4j"):
        if lacking := _lacking(jars, folder):
            megabytes = max(1, round(sum(jar.size for jar in lacking) / 1e6))
            log.info(f"Fetching Neo4j {release.version} ({megabytes} MB, once) into {cache}")
            _download_all(lacking, folder, staging=cache / "neo4j.partial")
    return folder


def _lacking(jars: list[Jar], folder: Path) -> list[Jar]:
    return [jar for jar in jars if not jar.is_whole_at(folder / jar.filename)]


def _download_all(jars: list[Jar], folder: Path, staging: Path) -> None:
    from concurrent.futures import ThreadPoolExecutor, as_completed

    logging.getLogger("jgo").setLevel(logging.ERROR)  # its checksum warnings would repeat our error
    pool = ThreadPoolExecutor(DOWNLOAD_THREADS)
    try:
        with progress("Fetching Neo4j", sum(jar.size for jar in jars)) as advance:
            downloads = {pool.submit(_download, jar, staging): jar for jar in jars}
            for download in as_completed(downloads):
                jar = downloads[download]
                download.result().replace(folder / jar.filename)
                advance(jar.size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)


def _download(jar: Jar, staging: Path) -> Path:
    import requests
    from jgo.maven import MavenContext

    mirror = os.environ.get("WSD_MAVEN_MIRROR", "").rstrip("/")
    maven = MavenContext(
        repo_cache=staging, remote_repos={"mirror": mirror} if mirror else None, timeout=SILENCE_TIMEOUT_SECONDS
    )
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    artifact = component.artifact(classifier=jar.classifier)
    path = artifact.cached_path
    assert path is not None
    for _attempt in range(DOWNLOAD_ATTEMPTS):
        path.unlink(missing_ok=True)  # jgo would trust what an interrupted download left
        try:
            artifact.resolve()
        except requests.exceptions.SSLError:
            cause = "its certificate is not trusted (REQUESTS_CA_BUNDLE names other authorities)"
        except requests.ConnectTimeout:
            cause = "it does not answer"
            break
        except requests.RequestException:
            cause = "the connection failed"
        except RuntimeError:  # jgo's answer to any status but 200
            cause = f"it does not serve {jar.filename}"
        else:
            if jar.is_whole_at(path):
                return path
            cause = f"{jar.filename} came with the wrong checksum"
    # A mirror's address may hold a password, so the message names the variable instead.
    raise ServerError(
        f"Cannot fetch Neo4j from {'WSD_MAVEN_MIRROR' if mirror else 'Maven Central'}: {cause}. "
        "Check the network, or set WSD_MAVEN_MIRROR to a mirror that works."
    )
