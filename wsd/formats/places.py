"""Where a mention stands by the count of the format that its document was read from."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import astuple, replace

from wsd.documents import Document, Section
from wsd.results import Mention, Result

_ONE_LINE = str.maketrans(dict.fromkeys("\t\n\v\f\r\0\x1c\x1d\x1e\x85\u2028\u2029", " "))


class FieldMention(Mention, gc=False):
    #: The column in whose cell the offsets count.
    field: str = ""


def sections_of(document: Document) -> tuple[Section, ...]:
    return document.sections or (Section("text", 0, len(document.text), 0),)


def by_section(result: Result) -> Iterator[tuple[int, Mention]]:
    """Each mention with the number of its section."""
    starts = [section.start for section in result.document.sections[1:]]
    return ((bisect_right(starts, mention.start), mention) for mention in result.mentions)


def placed(result: Result) -> list[Mention]:
    """The mentions with the input's own offsets, and with their `field` if it has several columns of text."""
    sections = result.document.sections
    shifts = [section.offset - section.start for section in sections]
    if not any(shifts):
        return result.mentions
    if result.document.cells:
        return [
            FieldMention(it.start + shifts[at], it.end + shifts[at], *astuple(it)[2:], field=sections[at].name)  # type: ignore[misc]
            for at, it in by_section(result)
        ]
    return [replace(it, start=it.start + shifts[at], end=it.end + shifts[at]) for at, it in by_section(result)]


def on_one_line(text: str) -> str:
    """A space for each tab and line end, so that offsets hold."""
    text = text.replace("\n", " ")
    return text if text.isprintable() else text.translate(_ONE_LINE)
