"""RIS, which reference managers and screening tools exchange."""

import re

from cypher.errors import InputError
from wsd.documents import Document, in_sections
from wsd.formats.records import BLANK, DASH, Source, Text, decoded

RIS_START = rf"TY{BLANK}{{1,3}}{DASH}"
_BOUNDARY = re.compile(rf"\n\ufeff?(?={RIS_START})()")
_TAG = re.compile(rf"^([A-Z][A-Z0-9])(?:{BLANK}{{2,3}}{DASH}|{BLANK}{DASH}(?!\S)){BLANK}?", re.MULTILINE)
_END = re.compile(rf"^ER{BLANK}{{1,3}}{DASH}", re.MULTILINE)
# Programs disagree on the tags, so each column has several, the best first.
_COLUMNS = {
    "title": ("TI", "T1", "CT", "BT"),
    "authors": ("AU", "A1"),
    "year": ("PY", "Y1"),
    "journal": ("JF", "JO", "T2", "JA"),
    "doi": ("DO",),
    "abstract": ("AB", "N2"),
}


def ris_source(text: Text) -> Source:
    # Some databases write a few lines about the export above the first record.
    records = ((line, run) for line, run in text.cut(_BOUNDARY) if run.startswith("TY") or _END.search(run))
    return Source(text.name, _reference, records, tuple(_COLUMNS), has_fields=True)


def _reference(record: str) -> Document:
    body, *after = _END.split(decoded(record))
    if not after:
        raise InputError("the record does not end with ER. Is the file cut short?")
    if len(after) > 1 or not body.startswith("TY"):
        raise InputError("a record here does not start with TY. Add that line.")
    fields: dict[str, list[str]] = {}
    pieces = _TAG.split(body)
    tagged = list(zip(pieces[1::2], pieces[2::2], strict=True))
    for tag, value in tagged:
        if value := value.strip():
            fields.setdefault(tag, []).append(" ".join(filter(None, map(str.strip, value.split("\n")))))

    def value_of(tags: tuple[str, ...], separator: str = " ") -> str:
        return next((separator.join(fields[tag]) for tag in tags if tag in fields), "")

    cells = {name: value_of(tags, "; " if name == "authors" else " ") for name, tags in _COLUMNS.items()}
    parts = [(name, cells[name], 0) for name in ("title", "abstract")]
    original = "".join(f"{tag}  - {value}" for tag, value in tagged)
    return in_sections(parts, value_of(("ID", "AN")) or None, cells=tuple(cells.items()), original=original)
