"""Results as PubTator, and as RIS with the senses as keywords."""

from collections.abc import Iterable
from typing import BinaryIO

from wsd.formats.places import by_section, on_one_line, sections_of
from wsd.results import Result
from wsd.review import SURE_ENOUGH, reviews

#: What stands in PubTator and BioC where other taggers say Disease or Gene.
ANNOTATION_TYPE = "Concept"


def write_pubtator(results: Iterable[Result], stream: BinaryIO) -> None:
    for result in results:
        id = on_one_line(str(result.id)).replace("|", "_") or "_"
        text, sections = on_one_line(result.document.text), sections_of(result.document)
        title, abstract = _title_and_abstract(result)
        lines, shifts, offset = [f"{id}|t|{title}", f"{id}|a|{abstract}"], [], 0
        for section in sections:
            shifts.append(offset - section.start)
            offset += section.end - section.start + 1
        lines += [
            f"{id}\t{it.start + shifts[at]}\t{it.end + shifts[at]}\t{text[it.start : it.end]}\t"
            f"{ANNOTATION_TYPE}\t{it.concept}"
            for at, it in by_section(result)
            if it.concept
        ]
        stream.write("\n".join([*lines, "\n"]).encode())


def write_ris(results: Iterable[Result], stream: BinaryIO) -> None:
    """A record that was read from RIS stays as it was, above the new keywords."""
    for result in results:
        if not isinstance(record := result.document.original, str):
            fields = zip(("ID", "TI", "AB"), (on_one_line(str(result.id)), *_title_and_abstract(result)), strict=True)
            record = "TY  - JOUR\n" + "".join(f"{tag}  - {value}\n" for tag, value in fields if value)
        lines = dict.fromkeys(f"KW  - wsd: {on_one_line(keyword)}\n" for keyword in _keywords(result))
        record += "".join(line for line in lines if line not in record) + "ER  - \n\n"
        stream.write(record.replace("\n", "\r\n").encode())


def _keywords(result: Result) -> list[str]:
    if not result.document.targets:
        return [it.name for it in result.mentions if it.name and it.confidence >= SURE_ENOUGH]
    return [
        f"{it.target} = {sense}"
        for it in reviews(result)
        for sense in (it.name.split(" | ") if it.name and it.verdict != "unsure" else [it.verdict])
    ]


def _title_and_abstract(result: Result) -> tuple[str, str]:
    """The first section, and the others with a space between them."""
    text = result.document.text
    title, *others = (on_one_line(text[it.start : it.end]) for it in sections_of(result.document))
    return title, " ".join(others)
