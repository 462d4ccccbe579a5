"""MeSH records from NLM's XML, streamed."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from lxml import etree

from cypher.errors import InputError
from loader.mesh.records import Record


def _strings(path: str) -> etree.XPath:
    return etree.XPath(f"{path}/text()", smart_strings=False)


_SUPPLEMENT = "SupplementalRecord"
_ID = _strings("(DescriptorUI | SupplementalRecordUI)")
_NAME = _strings("(DescriptorName | SupplementalRecordName)/String")
_TERMS = _strings("ConceptList/Concept/TermList/Term/String")
_DEFINITION = _strings("(Note | ConceptList/Concept[@PreferredConceptYN='Y']/ScopeNote)")
_NOTES = _strings("ConceptList/Concept[@PreferredConceptYN='N']/ScopeNote")
_SEMANTIC_TYPES = _strings("ConceptList/Concept/SemanticTypeList/SemanticType/SemanticTypeName")
_SEE_ALSO = _strings("SeeRelatedList/SeeRelatedDescriptor/DescriptorReferredTo/DescriptorUI")
_HEADINGS = _strings("HeadingMappedToList/HeadingMappedTo/DescriptorReferredTo/DescriptorUI")
_TREE_NUMBERS = _strings("TreeNumberList/TreeNumber")
_ACTIONS = _strings("PharmacologicalActionList/PharmacologicalAction/DescriptorReferredTo/DescriptorUI")


def xml_records(stream: IO[bytes], path: Path) -> Iterator[Record]:
    # NLM's files name a remote DTD, which is never fetched.
    elements = etree.iterparse(stream, tag=("DescriptorRecord", _SUPPLEMENT), resolve_entities=False, no_network=True)
    found = False
    try:
        for _, element in elements:
            yield _record(element, path)
            found = True
            element.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{path} is cut short, or is not MeSH's XML, ASCII or tree file ({error.msg}). Fetch or copy it again."
        ) from error
    if not found:
        raise InputError(
            f"{path} holds no MeSH descriptors or supplementary records. Give a file such as desc2026.xml."
        )


def _record(element: etree._Element, path: Path) -> Record:
    def texts(select: etree.XPath) -> list[str]:
        return [tidy for text in cast("list[str]", select(element)) if (tidy := " ".join(text.split()))]

    ids, names = texts(_ID), texts(_NAME)
    if not ids or not names:
        raise InputError(f"{path}, line {element.sourceline}: the record has no id or no name. Correct it.")
    return Record(
        id=ids[0],
        name=names[0],
        terms=texts(_TERMS),
        definition=" ".join(texts(_DEFINITION)),
        tree_numbers=texts(_TREE_NUMBERS),
        actions=texts(_ACTIONS),
        see_also=texts(_SEE_ALSO),
        headings=[id.lstrip("*") for id in texts(_HEADINGS)] if element.tag == _SUPPLEMENT else None,
        notes=texts(_NOTES),
        semantic_types=texts(_SEMANTIC_TYPES),
    )
