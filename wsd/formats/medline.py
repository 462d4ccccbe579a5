"""PubMed's tagged text: the MEDLINE or "PubMed" format, and .nbib."""

import re

from cypher.errors import InputError
from wsd.documents import Document, citation
from wsd.formats.records import BLANK, DASH, Source, Text, decoded

MEDLINE_START = rf"PMID{BLANK}?{DASH}"
_BOUNDARY = re.compile(rf"\n\ufeff?(?={MEDLINE_START})()")
_TAG_END = rf"(?:{BLANK}{{1,3}}{DASH}|{DASH}(?!\S)|(?<=PMID){DASH})"
_FIELD = re.compile(rf"\n(PMID|TI|BTI|TT|AB|OAB|MH){_TAG_END}(.*(?:\n(?![A-Z][A-Z0-9]{{1,3}}{_TAG_END}).+)*)")


def medline_source(text: Text) -> Source:
    return Source(text.name, _citation, text.cut(_BOUNDARY), share_of_text=0.4)


def _citation(record: str) -> Document:
    fields: dict[str, list[str]] = {}
    for tag, value in _FIELD.findall("\n" + decoded(record)):
        fields.setdefault(tag, []).append(" ".join(map(str.strip, value.split("\n"))).strip())

    def first(*tags: str) -> str:
        return next((fields[tag][0] for tag in tags if tag in fields), "")

    if not first("PMID"):
        raise InputError("the record does not start with PMID-. Export it from PubMed again.")
    if len(fields.get("TI", ())) > 1:
        raise InputError("the record has two titles, so the second has lost its PMID. Add it.")
    headings = [heading.partition("/")[0].lstrip("*") for heading in fields.get("MH", ())]
    return citation(first("PMID"), first("TI", "BTI", "TT"), first("AB", "OAB"), headings)
