"""Records, not yet parsed, in batches that are the same however many processes will take them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from cypher.errors import InputError
from wsd.documents import Document, Request
from wsd.formats.records import Parser, Record, Source, parsed
from wsd.pipeline import BATCH_DOCUMENTS

# Large enough for full speed, and small enough that workers finish at about the same time.
_BATCH_CHARACTERS = 900_000


class Piece(NamedTuple):
    """A run of one source's records."""

    name: str
    parse: Parser
    records: list[Record]


class RawBatch(NamedTuple):
    #: The place of its first record in the whole input, from 1.
    first: int
    pieces: list[Piece]
    #: Why the input cannot be read past this batch. It waits its turn, so that the first fault is the one reported.
    failure: InputError | None = None

    def documents(self, request: Request, skip: Callable[[str], None] | None = None) -> Iterator[Document]:
        """A bad record's message is given to `skip`, or with none is raised."""
        number = self.first
        for name, parse, records in self.pieces:
            for record in records:
                try:
                    document = parsed(name, parse, record)
                    yield parsed(name, partial(request.applied_to, number=number), (record[0], document))
                except InputError as error:
                    if skip is None:
                        raise InputError(f"{error} --skip-bad goes on without such records.") from None
                    skip(str(error))
                number += 1
        if self.failure:
            raise self.failure


def raw_batches(sources: Iterable[Source]) -> Iterator[RawBatch]:
    batch, count, size = RawBatch(1, []), 0, 0.0
    try:
        for source in sources:
            records: list[Record] = []
            for record in source.records:
                if not records:
                    batch.pieces.append(Piece(source.name, source.parse, records))
                records.append(record)
                count, size = count + 1, size + _length(record[1]) * source.share_of_text
                if size >= _BATCH_CHARACTERS or count == BATCH_DOCUMENTS:
                    yield batch
                    batch, count, size, records = RawBatch(batch.first + count, []), 0, 0.0, []
    except InputError as error:
        yield batch._replace(failure=error)
    else:
        if count:
            yield batch


def _length(record: object) -> int:
    if isinstance(record, Document):
        return len(record.text)
    return sum(map(len, record)) if isinstance(record, list | tuple) else len(record) if isinstance(record, str) else 0
