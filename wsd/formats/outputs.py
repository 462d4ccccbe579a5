"""Results in the format that the user asked for."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgspec

from wsd.formats.contexts import marked_context
from wsd.formats.json_lines import write_json_lines
from wsd.formats.senserelate_files import write_answers
from wsd.formats.tables import write_rows
from wsd.results import Result
from wsd.review import Review, reviews

MENTION_COLUMNS = ("id", "start", "end", "text", "concept", "name", "confidence", "reason")


def write_results(results: Iterable[Result], format: str, stream: BinaryIO) -> None:
    if format == "jsonl":
        write_json_lines(results, stream)
    elif format in ("answers", "key"):
        write_answers(results, stream, key=format == "key")
    elif format in ("csv", "tsv"):
        rows = (
            (*row, marked_context(result.document.text, it.start, it.end))
            for result in results
            for row, it in zip(mention_rows([result]), result.mentions, strict=True)
        )
        write_rows((*MENTION_COLUMNS, "context"), rows, format, stream)
    else:
        write_rows(MENTION_COLUMNS, mention_rows(results), format, stream)


def write_reviews(results: Iterable[Result], format: str, stream: BinaryIO) -> None:
    rows = (review for result in results for review in reviews(result))
    if format == "jsonl":
        stream.writelines(msgspec.json.encode(review._asdict()) + b"\n" for review in rows)
    else:
        write_rows(Review._fields, rows, format, stream)


def mention_rows(results: Iterable[Result]) -> Iterator[tuple[object, ...]]:
    for result in results:
        for it in result.mentions:
            yield result.id, it.start, it.end, it.text, it.concept, it.name, it.confidence, it.reason
