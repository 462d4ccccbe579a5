"""PubMed's XML: the baseline, its updates and what E-utilities give, with articles and books."""

from typing import cast

from lxml import etree

from cypher.errors import InputError
from wsd.documents import Document, citation
from wsd.formats.records import Source, Text
from wsd.formats.xml_records import element_of, xml_records

_NAMESPACES = 'xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink"'
_TITLES = ("Article/ArticleTitle", "ArticleTitle", "Book/BookTitle", "Article/VernacularTitle")
_ABSTRACT = etree.XPath("Article/Abstract/AbstractText | Abstract/AbstractText")
_OTHER_ABSTRACT = etree.XPath("OtherAbstract[not(@Language) or @Language='eng'][1]/AbstractText")
_HEADINGS = etree.XPath("MeshHeadingList/MeshHeading/DescriptorName")


def pubmed_source(text: Text, root: str) -> Source:
    return Source(text.name, _citation, xml_records(text, root, ("MedlineCitation", "BookDocument")), share_of_text=0.2)


def _citation(record: str) -> Document:
    element = element_of(record, namespaces=_NAMESPACES)

    def all_of(select: etree.XPath) -> list[etree._Element]:
        return cast("list[etree._Element]", select(element))

    if not (pmid := _text(element.find("PMID"))):
        raise InputError("the citation has no PMID. Add one.")
    title = next(filter(None, (_text(element.find(path)) for path in _TITLES)), "")
    abstract = " ".join(filter(None, map(_paragraph, all_of(_ABSTRACT) or all_of(_OTHER_ABSTRACT))))
    return citation(pmid, title, abstract, [it.get("UI") or _text(it) for it in all_of(_HEADINGS)])


def _paragraph(element: etree._Element) -> str:
    """With its label, as PubMed's own MEDLINE format has it."""
    label, text = element.get("Label"), _text(element)
    return f"{label}: {text}" if text and label and label != "UNLABELLED" else text


def _text(element: etree._Element | None) -> str:
    """Without inline markup, and on one line."""
    if element is None:
        return ""
    text = etree.tostring(element, method="text", encoding=str, with_tail=False) if len(element) else element.text or ""
    return " ".join(filter(None, map(str.strip, text.split("\n"))))
