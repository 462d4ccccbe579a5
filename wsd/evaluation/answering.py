"""A method's answers to labelled instances."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wsd.documents import as_documents
from wsd.engines import Engine
from wsd.evaluation.accuracy import Answer, require_gold
from wsd.evaluation.instances import Instance
from wsd.options import Options
from wsd.pipeline import Pipeline


def needs_abstention(instances: Sequence[Instance]) -> bool:
    """A choice is forced where the senses are given and one of them is always right."""
    return any(it.gold is None or it.document.candidates is None for it in instances)


def answers_to(engine: Engine, instances: Sequence[Instance], options: Options) -> Iterator[Answer]:
    if options.model is None:  # A model may know labels that the vocabulary lacks.
        require_gold(engine.snapshot, instances)
    pipeline = Pipeline(engine, replace(options, held_out={str(it.document.id) for it in instances}))
    return (result.mentions[0] for result in pipeline.results(as_documents(it.document for it in instances)))
