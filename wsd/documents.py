"""What goes into a disambiguation."""

from collections.abc import Iterable, Iterator

import msgspec

from cypher.errors import InputError

NO_SENSE = ""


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

    @property
    def label(self) -> str | int:
        return str(self.number) if self.id is None else self.id

    def __post_init__(self) -> None:
        if (self.start is None) != (self.end is None):
            raise InputError("Give both start and end, or neither.")
        if self.start is not None and self.end is not None and not 0 <= self.start < self.end <= len(self.text):
            raise InputError(
                f"The span {self.start}-{self.end} is not inside the text, which has {len(self.text)} "
                "characters. Count code points, from 0."
            )


def as_documents(
    texts: Iterable[str | Document], target: str | Iterable[str] = (), candidates: Iterable[str] | None = None
) -> Iterator[Document]:
    """Number bare texts from 1, and give `target` and `candidates` to the documents that have none."""
    if isinstance(texts, str) or isinstance(candidates, str):
        raise InputError("Texts and candidates are lists. Put a single one in brackets.")
    targets = (target,) if isinstance(target, str) else tuple(target)
    senses = None if candidates is None else tuple(candidates)
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str | Document):
            raise InputError(f"Text {number} is {type(text).__name__}, not a string. Fill in or drop missing texts.")
        document = Document(text) if isinstance(text, str) else text
        if document.id is None:
            document = msgspec.structs.replace(document, number=number)
        if targets and not document.targets:
            document = msgspec.structs.replace(document, targets=targets)
        if senses is not None and document.candidates is None:
            document = msgspec.structs.replace(document, candidates=senses)
        if document.candidates is not None and document.start is None and not document.targets:
            raise InputError(
                f"Document {document.label} has candidates but no mention. Give a target, or start and end."
            )
        yield document
