"""Documents in JSON, one a line or in an array. Each has a text, a title and an abstract, or BioC's passages."""

import json
import re
from collections.abc import Iterator

import msgspec

from cypher.errors import InputError
from wsd.documents import NO_SENSE, Document, citation
from wsd.formats.records import LINE_END, Record, Source, Text, decoded

_KEY_OF_DOCUMENTS = re.compile(r'"(?:documents|PubTator3)"\s*:\s*\[')
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_skip = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode


class _Line(msgspec.Struct):
    text: str | None = None
    id: str | int | None = None
    start: int | None = None
    end: int | None = None
    target: str | tuple[str, ...] | None = None
    candidates: tuple[str, ...] | None = None
    concept: str | msgspec.UnsetType | None = msgspec.UNSET
    headings: tuple[str, ...] | None = None
    passages: msgspec.Raw = msgspec.Raw()


class _Citation(msgspec.Struct):
    pmid: str | int | None = None
    title: str | None = None
    abstract: str | None = None


_SHAPE = 'A record must be like {"id": "1", "text": "..."}.'
_decode = msgspec.json.Decoder(_Line).decode


def json_source(text: Text) -> Source:
    collection = _KEY_OF_DOCUMENTS.search(text.head)
    if collection and not re.search(r'"text"\s*:', text.head[: collection.start()]):
        records = _items(text, _KEY_OF_DOCUMENTS)
    elif re.match(r"\s*\[", text.head):
        records = _items(text, re.compile(r"\A\s*\["))
    elif re.match(r"\s*\{\s*\n", text.head):
        records = _items(text, None)
    else:
        records = text.cut(LINE_END)
    return Source(text.name, _document, records)


def _items(text: Text, opening: re.Pattern[str] | None) -> Iterator[Record]:
    """The items of the arrays that start at `opening`. With None, values that stand one after another."""
    line, rest, inside = 1, "", opening is None
    for block in text.blocks():
        rest, done = rest + block, 0
        while found := (_BETWEEN_ITEMS.match if inside or opening is None else opening.search)(rest, done):
            line += rest.count("\n", done, found.end())
            done = found.end()
            if not inside:
                inside = True
            elif opening and rest.startswith("]", done):
                inside, done = False, done + 1
            else:
                try:
                    _, end = _skip(rest, done)
                except (ValueError, RecursionError):
                    break  # The next block may complete it.
                yield line, rest[done:end]
                line += rest.count("\n", done, end)
                done = end
        rest = rest[done:]
        text.check_size(rest, line, "the JSON is not valid, or " if inside else "")
    if (inside if opening else rest) or (rest.strip() and "}" not in rest):
        raise InputError(f"{text.name}, line {line}: the JSON is not valid from here on. Is the file cut short?")


def _document(record: str) -> Document:
    record = decoded(record).lstrip("\ufeff")
    try:
        read = _decode(record)
        if read.text is None:
            return _without_text(read, record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{error}. {_SHAPE}") from None
    targets = (read.target,) if isinstance(read.target, str) else read.target or ()
    sense = None if read.concept is msgspec.UNSET else read.concept or NO_SENSE
    return Document(
        read.text, read.id, read.start, read.end, targets, read.candidates, sense=sense, headings=read.headings or ()
    )


def _without_text(read: _Line, record: str) -> Document:
    if read.passages:
        from wsd.formats.bioc import BiocDocument, bioc_document

        return bioc_document(msgspec.json.decode(record, type=BiocDocument))
    cited = msgspec.json.decode(record, type=_Citation)
    if cited.title is None and cited.abstract is None:
        raise InputError(f"there is no text. {_SHAPE}")
    if read.start is not None or read.target or read.candidates:
        raise InputError('a span, a target or candidates go with "text". Put the title and the abstract there.')
    return citation(
        cited.pmid if read.id is None else read.id, cited.title or "", cited.abstract or "", read.headings or ()
    )
