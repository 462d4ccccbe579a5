"""Documents in, results out: tokens, mentions, scores and decisions, a batch at a time."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from wsd.documents import Document
from wsd.engines import Engine
from wsd.filters import SenseFilter
from wsd.mentions import Batch, analyse
from wsd.methods import Judgement, Method
from wsd.options import Options
from wsd.reporting import results
from wsd.results import Result

BATCH_CHARACTERS = 1_000_000
# Evidence has a row for every candidate and word.
EXPLAINED_CHARACTERS = 20_000
BATCH_DOCUMENTS = 5_000
# Imported when chosen, since some need SciPy, which is slow to import.
_METHODS = {
    "walk": "walk:Walk",
    "supervised": "walk:Walk",  # For the words that the model does not know.
    "senserelate": "senserelate:SenseRelate",
    "mrd": "definition_vectors:Mrd",
    "2-mrd": "definition_vectors:SecondOrderMrd",
    "pagerank": "pagerank:PageRank",
    "aec": "extracted_corpus:ExtractedCorpus",
    "semantic-types": "by_type:TypeVectors",
    "closest-sense": "by_type:ClosestSense",
    "most-frequent": "most_frequent:MostFrequent",
}


def method_for(engine: Engine, options: Options) -> Method:
    module, name = _METHODS[options.method].split(":")
    method: Method = getattr(import_module(f"wsd.methods.{module}"), name)(engine, options)
    return method


class Pipeline:
    """The method, the model and the filter, which keep their caches from one call to the next."""

    def __init__(self, engine: Engine, options: Options) -> None:
        self.snapshot, self.options = engine.snapshot, options
        self.method, self.admitted = method_for(engine, options), SenseFilter(self.snapshot, options)
        self.model = None
        if options.model is not None:
            from wsd.supervised.applying import Trained

            self.model = Trained(engine, options, Path(options.model))

    def results(self, documents: Iterable[Document]) -> Iterator[Result]:
        for batch, judgement in self.judged(documents):
            yield from results(self.snapshot, batch.documents, judgement.mentions, judgement.verdict, self.options)

    def judged(self, documents: Iterable[Document], *, explain: bool = False) -> Iterator[tuple[Batch, Judgement]]:
        options, size = self.options, EXPLAINED_CHARACTERS if explain else BATCH_CHARACTERS
        batches = (analyse(self.snapshot, some, options.stoplist) for some in batched(documents, size))
        pairs: Iterable[tuple[Batch, Judgement]] = ((it, self.method.judge(it, explain=explain)) for it in batches)
        if options.adapt:
            from wsd.methods.adaptation import adapted

            pairs = adapted(pairs)
        for batch, judgement in pairs:
            if self.model:
                judgement = self.model.revise(batch, judgement, explain=explain)
            yield batch, self.admitted.apply(batch, judgement, abstain=options.abstain) if self.admitted else judgement


def batched(documents: Iterable[Document], most_characters: int = BATCH_CHARACTERS) -> Iterator[list[Document]]:
    batch: list[Document] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= most_characters or len(batch) == BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
