"""An engine and its options, in a form that travels to other processes."""

import secrets
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from threadpoolctl import ThreadpoolController

from cypher.errors import HomeError
from cypher.progress import log
from wsd.bulk.workers import shared_out
from wsd.documents import Document
from wsd.engines import Engine
from wsd.engines.snapshot import SnapshotEngine
from wsd.options import Options
from wsd.pipeline import Pipeline, batched
from wsd.results import Mention, Result
from wsd.snapshot import Snapshot

# Each thread's last pipeline. A method has scratch arrays, so threads cannot share one.
_held = threading.local()


class Resolver:
    def __init__(self, engine: Engine, options: Options) -> None:
        self._engine: Engine | None = engine
        self._folder, self.options = engine.snapshot.folder, options
        self._run = secrets.token_hex(8)

    def __getstate__(self) -> dict[str, object]:
        """Only the snapshot's path travels, so all workers map the same files and share their memory."""
        model = self.options.model and Path(self.options.model).absolute()
        return self.__dict__ | {"_engine": None, "options": replace(self.options, model=model)}

    @property
    def engine(self) -> Engine:
        return self._engine or _mapped(self._folder)

    @property
    def can_travel(self) -> bool:
        return isinstance(self.engine, SnapshotEngine)

    def usable_jobs(self, jobs: int) -> int:
        if jobs > 1 and (self.options.adapt or not self.can_travel):
            cause = "adapting learns from all the texts together" if self.can_travel else "the Cypher engine asks Neo4j"
            log.warning("Warning: %s, so it runs in one process.", cause)
            return 1
        return jobs

    def results(self, documents: Iterable[Document], jobs: int = 1) -> Iterator[Result]:
        if self.usable_jobs(jobs) == 1:
            return Pipeline(self.engine, self.options).results(documents)
        return self._from_jobs(documents, jobs)

    def batch_results(self, documents: list[Document]) -> Iterator[Result]:
        # BLAS's threads would fight the other workers for the cores, and may add in another order.
        with _thread_pools().limit(limits=1):
            if getattr(_held, "run", None) != self._run:
                _held.pipeline, _held.run = Pipeline(self.engine, self.options), self._run
            yield from _held.pipeline.results(documents)

    def _from_jobs(self, documents: Iterable[Document], jobs: int) -> Iterator[Result]:
        sent: deque[list[Document]] = deque()

        def batches() -> Iterator[list[Document]]:
            for batch in batched(documents):
                sent.append(batch)
                yield batch

        with closing(shared_out(self._packed_mentions, batches(), jobs)) as answers:
            for packed in answers:
                yield from map(Result, sent.popleft(), msgspec.msgpack.decode(packed, type=list[list[Mention]]))

    def _packed_mentions(self, documents: list[Document]) -> bytes:
        """Many times quicker to unpack than a pickle."""
        return msgspec.msgpack.encode([result.mentions for result in self.batch_results(documents)])


@lru_cache(1)
def _mapped(folder: Path) -> Engine:
    if not folder.is_dir():
        raise HomeError(f"A worker cannot see {folder}. Keep the home on storage that all share, and load nothing now.")
    return SnapshotEngine(Snapshot(folder))


_thread_pools = cache(ThreadpoolController)
