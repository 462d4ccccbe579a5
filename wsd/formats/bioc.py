"""BioC (Comeau et al. 2013), as XML and as JSON: documents of passages, each with its offset."""

from typing import Any

import msgspec
from lxml import etree

from cypher.errors import InputError
from wsd.documents import Document, in_sections
from wsd.formats.records import Source, Text
from wsd.formats.xml_records import element_of, xml_records


class Passage(msgspec.Struct):
    """Or a sentence."""

    offset: int
    text: str | None = None
    infons: dict[str, Any] = {}
    sentences: list["Passage"] = []

    @property
    def is_in_sentences(self) -> bool:
        return bool(self.sentences) and not self.text


class BiocDocument(msgspec.Struct):
    passages: list[Passage]
    id: str | int | None = None
    infons: dict[str, Any] = {}


def bioc_xml_source(text: Text, root: str) -> Source:
    return Source(text.name, _from_xml, xml_records(text, root, ("document",)), share_of_text=0.6)


def bioc_document(read: BiocDocument) -> Document:
    """A section for each passage, or for each sentence of a passage that has no text of its own."""
    parts = [
        (str(passage.infons.get("type", "")), it.text or "", it.offset)
        for passage in read.passages
        for it in (passage.sentences if passage.is_in_sentences else [passage])
    ]
    return in_sections(parts, read.id, original=read)


def _from_xml(record: str) -> Document:
    element = element_of(record)
    passages = list(map(_passage, element.iterchildren("passage")))
    return bioc_document(BiocDocument(passages, (element.findtext("id") or "").strip() or None, _infons(element)))


def _passage(element: etree._Element) -> Passage:
    offset, text = (element.findtext("offset") or "").strip(), element.find("text")
    if not offset.isdecimal() or len(offset) > 18:
        raise InputError("a passage or sentence has no <offset>. Add it.")
    sentences = list(map(_passage, element.iterchildren("sentence"))) if element.tag == "passage" else []
    written = None if text is None else etree.tostring(text, method="text", encoding=str, with_tail=False)
    return Passage(int(offset), written, _infons(element), sentences)


def _infons(element: etree._Element) -> dict[str, Any]:
    return {infon.get("key", ""): infon.text or "" for infon in element.iterchildren("infon")}
