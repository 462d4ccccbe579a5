"""Results in the format that the user asked for.

A batch of results is first encoded as a chunk, which any process can do. The chunks are then written in order.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple, cast

import msgspec

from wsd.formats.json_lines import write_json_lines
from wsd.formats.result_rows import RowLayout
from wsd.formats.senserelate_files import write_answers
from wsd.formats.sheet_writing import header_line, write_sheet_rows
from wsd.formats.tables import write_rows
from wsd.formats.tagged_writing import write_pubtator, write_ris
from wsd.results import Result
from wsd.review import reviews

#: Pieces of bytes; or rows for the aligned table, and an Arrow table for Parquet.
Chunk = Any
_PIECES_A_WRITE = 200


class _Pieces(list[bytes]):
    """A stream that keeps what it is given uncopied, so a piece that many rows share is held and pickled once."""

    write = list.append
    writelines = list.extend


class _Framing(NamedTuple):
    write: Callable[[Iterable[Result], BinaryIO], None]
    head: bytes = b""
    separator: bytes = b""
    tail: bytes = b""


@dataclass(frozen=True)
class Output:
    format: str
    layout: RowLayout = field(default_factory=RowLayout)

    @property
    def is_sheet(self) -> bool:
        return self.format in ("csv", "tsv")

    @property
    def has_header(self) -> bool:
        return self.is_sheet or self.format in ("table", "parquet")

    def for_columns(self, columns: tuple[str, ...], has_fields: bool) -> "Output":
        """For input that has these columns of its own."""
        own = () if self.format == "table" else columns
        return replace(self, layout=RowLayout(self.layout.per, has_fields, self.is_sheet, own))

    def encode(self, results: Iterable[Result]) -> Chunk:
        if self.format == "table":
            return list(self.layout.rows(results))
        if self.format == "parquet":
            from wsd.formats.parquet import arrow_table

            return arrow_table(results, self.layout)
        pieces = _Pieces()
        self._framing().write(results, cast("BinaryIO", pieces))
        return list(filter(None, pieces))

    def write(self, chunks: Iterable[Chunk], stream: BinaryIO) -> None:
        # Input that is refused at once leaves no output, not even a header.
        remaining = iter(chunks)
        chunks = chain(list(islice(remaining, 1)), remaining)
        if self.format == "table":
            write_rows(self.layout.header, chain.from_iterable(chunks), "table", stream)
        elif self.format == "parquet":
            from wsd.formats.parquet import write_parquet

            write_parquet(chunks, self.layout, stream)
        else:
            framing = self._framing()
            stream.write(framing.head)
            for number, chunk in enumerate(filter(None, chunks)):
                stream.write(framing.separator if number else b"")
                for at in range(0, len(chunk), _PIECES_A_WRITE):
                    stream.write(b"".join(chunk[at : at + _PIECES_A_WRITE]))
            stream.write(framing.tail)

    def _framing(self) -> _Framing:
        match self.format:
            case "csv" | "tsv":
                write = partial(write_sheet_rows, self.layout, self.format)
                return _Framing(write, header_line(self.layout.header, self.format))
            case "bioc-xml" | "bioc-json":
                from wsd.formats import bioc_writing as bioc

                if self.format == "bioc-xml":
                    return _Framing(bioc.write_bioc_xml, bioc.XML_HEAD, tail=bioc.XML_TAIL)
                return _Framing(bioc.write_bioc_json, bioc.JSON_HEAD, bioc.JSON_SEPARATOR, bioc.JSON_TAIL)
            case "answers" | "key":
                return _Framing(partial(write_answers, key=self.format == "key"))
            case "jsonl":
                return _Framing(_write_reviews if self.layout.per == "document" else write_json_lines)
        return _Framing({"pubtator": write_pubtator, "ris": write_ris}[self.format])


def _write_reviews(results: Iterable[Result], stream: BinaryIO) -> None:
    stream.writelines(msgspec.json.encode(it._asdict()) + b"\n" for result in results for it in reviews(result))
