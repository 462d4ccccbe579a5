"""Results as BioC. Input that was BioC keeps its passages, sentences, offsets and infons."""

import re
from collections.abc import Iterable
from html import escape
from itertools import accumulate
from typing import Any, BinaryIO

import msgspec

from wsd.formats.bioc import BiocDocument, Passage
from wsd.formats.places import by_section, sections_of
from wsd.formats.tagged_writing import ANNOTATION_TYPE
from wsd.results import Mention, Result

XML_HEAD = (
    b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
    b"<collection><source>biowsd</source><date/><key/>\n"
)
XML_TAIL = b"</collection>\n"
JSON_HEAD = b'{"source":"biowsd","date":"","key":"","infons":{},"documents":[\n'
JSON_SEPARATOR = b",\n"
JSON_TAIL = b"\n]}\n"

_NOT_IN_XML = re.compile("[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]")
Node = dict[str, Any]


def write_bioc_json(results: Iterable[Result], stream: BinaryIO) -> None:
    stream.write(JSON_SEPARATOR.join(msgspec.json.encode(_document(result)) for result in results))


def write_bioc_xml(results: Iterable[Result], stream: BinaryIO) -> None:
    for document in map(_document, results):
        passages = "".join(_passage_xml(it, "passage") for it in document["passages"])
        xml = f"<document><id>{_escaped(document['id'])}</id>{_infons_xml(document)}\n{passages}</document>\n"
        stream.write(xml.encode())


def _document(result: Result) -> Node:
    document, sections = result.document, sections_of(result.document)
    read = document.original
    if not isinstance(read, BiocDocument):
        offsets = accumulate((it.end - it.start + 1 for it in sections), initial=0)
        texts = zip(sections, offsets, strict=False)
        read = BiocDocument([Passage(at, document.text[it.start : it.end], {"type": it.name}) for it, at in texts])
    passages = list(map(_passage, read.passages))
    holders: list[Node] = []
    for passage, node in zip(read.passages, passages, strict=True):
        holders += node["sentences"] if passage.is_in_sentences else [node]
    for number, (at, mention) in enumerate(it for it in by_section(result) if it[1].concept):
        offset = holders[at]["offset"] + mention.start - sections[at].start
        holders[at]["annotations"].append(_annotation(mention, number, offset))
    return {"id": str(result.id), "infons": read.infons, "passages": passages, "relations": []}


def _passage(passage: Passage) -> Node:
    node = {"infons": passage.infons, "offset": passage.offset, "text": passage.text or ""}
    return node | {"sentences": list(map(_passage, passage.sentences)), "annotations": [], "relations": []}


def _annotation(it: Mention, number: int, offset: int) -> Node:
    infons = {"type": ANNOTATION_TYPE, "identifier": it.concept, "name": it.name, "confidence": str(it.confidence)}
    locations = [{"offset": offset, "length": it.end - it.start}]
    return {"id": str(number), "infons": infons, "text": it.text, "locations": locations}


def _passage_xml(node: Node, tag: str) -> str:
    if node["sentences"] and not node["text"]:
        content = "".join(_passage_xml(it, "sentence") for it in node["sentences"])
    else:
        content = f"<text>{_escaped(node['text'])}</text>\n" + "".join(map(_annotation_xml, node["annotations"]))
    return f"<{tag}>{_infons_xml(node)}<offset>{node['offset']}</offset>{content}</{tag}>\n"


def _annotation_xml(node: Node) -> str:
    infons, [at] = node["infons"], node["locations"]
    return (
        f'<annotation id="{node["id"]}"><infon key="type">{infons["type"]}</infon>'
        f'<infon key="identifier">{_escaped(infons["identifier"])}</infon>'
        f'<infon key="name">{_escaped(infons["name"])}</infon><infon key="confidence">{infons["confidence"]}</infon>'
        f'<location offset="{at["offset"]}" length="{at["length"]}"/><text>{_escaped(node["text"])}</text>'
        "</annotation>\n"
    )


def _infons_xml(node: Node) -> str:
    given = ((key, str(value)) for key, value in node["infons"].items() if value is not None)
    return "".join(f'<infon key="{_escaped(key)}">{_escaped(value)}</infon>' for key, value in given)


def _escaped(text: str) -> str:
    """A space for each character that XML cannot hold, so that offsets stay right."""
    text = escape(text)
    return text if text.isprintable() else _NOT_IN_XML.sub(" ", text).replace("\r", "&#13;")
