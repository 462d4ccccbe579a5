"""What goes into a disambiguation."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from cypher.errors import InputError

NO_SENSE = ""
#: The most that one document, with its markup, may hold. A long article has a hundredth of it.
MOST_CHARACTERS = 20_000_000
# An empty line ends a sentence, so no term runs from a title into its abstract.
_SECTION_BREAK = "\n\n"


class Section(NamedTuple):
    """A title, an abstract, a passage or a cell, which is `text[start:end]` of its document."""

    name: str
    start: int
    end: int
    #: Where the section starts by its own format's count.
    offset: int


class Document(msgspec.Struct, frozen=True):
    """A text. With `start` and `end` only that span is resolved; with `targets`, only those words."""

    text: str
    id: str | int | None = None
    start: int | None = None
    end: int | None = None
    targets: tuple[str, ...] = ()
    #: Ids, CUIs or terms of the senses to choose among. None lets the vocabulary propose them.
    candidates: tuple[str, ...] | None = None
    #: In labelled data: the ambiguous word that the span is a use of, and its right sense or NO_SENSE.
    word: str | None = None
    sense: str | None = None
    #: The citation's MeSH headings, as ids or names.
    headings: tuple[str, ...] = ()
    #: Its place in the input, from 1, which stands in for a missing id.
    number: int = 1
    sections: tuple[Section, ...] = ()
    #: The user's own columns, as names and values.
    cells: tuple[tuple[str, str], ...] = ()
    #: The RIS or BioC record that it was read from, which output in the same format keeps.
    original: Any = None

    @property
    def label(self) -> str | int:
        return str(self.number) if self.id is None else self.id

    def __post_init__(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            raise InputError(f"The text has over {MOST_CHARACTERS:,} characters. Split it into several documents.")
        if (self.start is None) != (self.end is None):
            raise InputError("Give both start and end, or neither.")
        if self.start is not None and self.end is not None and not 0 <= self.start < self.end <= len(self.text):
            raise InputError(
                f"The span {self.start}-{self.end} is not inside the text, which has {len(self.text)} "
                "characters. Count code points, from 0."
            )


def in_sections(parts: Sequence[tuple[str, str, int]], id: str | int | None, **fields: Any) -> Document:
    """A document of several texts, each given as its name, itself and its offset."""
    sections, start = [], 0
    for name, text, offset in parts:
        sections.append(Section(name, start, start + len(text), offset))
        start += len(text) + len(_SECTION_BREAK)
    return Document(_SECTION_BREAK.join([text for _, text, _ in parts]), id, sections=tuple(sections), **fields)


def citation(id: str | int | None, title: str, abstract: str, headings: Iterable[str] = ()) -> Document:
    """Offsets count in the title, one space and the abstract, as PubTator's do."""
    return in_sections([("title", title, 0), ("abstract", abstract, len(title) + 1)], id, headings=tuple(headings))


class Request(NamedTuple):
    """The words to resolve and their senses, for the documents that name none of their own."""

    targets: tuple[str, ...] = ()
    candidates: tuple[str, ...] | None = None

    def applied_to(self, document: Document, number: int) -> Document:
        if document.id is None:
            document = msgspec.structs.replace(document, number=number)
        if self.targets and not document.targets:
            document = msgspec.structs.replace(document, targets=self.targets)
        if self.candidates is not None and document.candidates is None:
            document = msgspec.structs.replace(document, candidates=self.candidates)
        if document.candidates is not None and document.start is None and not document.targets:
            raise InputError(
                f"Document {document.label} has candidates but no mention. Give a target, or start and end."
            )
        return document


def as_documents(
    texts: Iterable[str | Document], target: str | Iterable[str] = (), candidates: Iterable[str] | None = None
) -> Iterator[Document]:
    """Number bare texts from 1, and give `target` and `candidates` to the documents that have none."""
    if isinstance(texts, str) or isinstance(candidates, str):
        raise InputError("Texts and candidates are lists. Put a single one in brackets.")
    if hasattr(texts, "columns"):
        raise InputError("A table is no list of texts. Give one of its columns, or call disambiguate_frame.")
    targets = (target,) if isinstance(target, str) else tuple(target)
    request = Request(targets, None if candidates is None else tuple(candidates))
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str | Document):
            raise InputError(f"Text {number} is {type(text).__name__}, not a string. Fill in or drop missing texts.")
        yield request.applied_to(Document(text) if isinstance(text, str) else text, number)
