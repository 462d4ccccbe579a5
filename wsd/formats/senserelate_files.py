"""UMLS::SenseRelate's files: plain, sval2, aw-xml and mm-xml in; answers and keys out.

Its XML is often not well formed, so tags are found by pattern.
"""

import html
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from cypher.errors import InputError
from wsd.documents import Document
from wsd.formats.records import decoded, parsed
from wsd.results import Result

_HEAD = re.compile(r"<head\b([^<>]*)>([^<>]*)</head>")
_TAG = re.compile(r"</?(?:title|local|p|s|context|sat|wf)\b[^<>]*>")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(["'])(.*?)\2""")


def has_head(line: str) -> bool:
    return any("item" in _attributes(head[1]) for head in _HEAD.finditer(line))


def read_plain(lines: Iterable[str], source: str) -> Iterator[Document]:
    """A document a line. One with no <head> has all its words resolved."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from parsed(source, lambda it: _heads(decoded(it), {}), (number, line.rstrip("\n"))) or [
                Document(line.rstrip("\n"), f"{source}:{number}")
            ]


def read_senseval(content: str, source: str) -> Iterator[Document]:
    """Lexical-sample files (sval2), and all-words ones (aw-xml)."""
    if "</corpus>" not in content:
        raise InputError(f"{source} does not end its <corpus>. Is the file cut short?")
    for item, instances in _elements("lexelt", content):
        for attributes, instance in _elements("instance", instances):
            answers = [_attributes(answer) for answer in re.findall(r"<answer\b([^<>]*)>", instance)]
            known = {"item": item.get("item", ""), "instance": attributes.get("id", "")}
            if answers and "senseid" in answers[0]:
                known["sense"] = answers[0]["senseid"]
            documents = [it for _, context in _elements("context", instance) for it in _heads(context.strip(), known)]
            if not documents:
                raise InputError(f"{source}: instance {known['instance']} has no <head>. Mark its target word.")
            yield documents[0]
    for _, text in _elements("text", content):
        yield from _heads(" ".join(text.split()), {})


def read_metamap(content: str, source: str) -> Iterator[Document]:
    """The text is put together from MetaMap's syntax units, and its candidates for the word are the senses."""
    if content.count("<MMO>") != content.count("</MMO>"):
        raise InputError(f"{source} ends inside a document. Is the file cut short?")
    for _, document in _elements("MMO", content):
        words = []
        for _, phrase in _elements("Phrase", document):
            for _, unit in _elements("SyntaxUnit", phrase):
                written = " ".join(text for _, text in _elements("InputMatch", unit))
                for attributes, target in _elements("Target", unit):
                    matching = (it for _, it in _elements("Candidate", phrase) if f"<MatchedWord>{target}<" in it)
                    cuis = ",".join(dict.fromkeys(cui for it in matching for _, cui in _elements("CandidateCUI", it)))
                    listed = " ".join(
                        f'{name}="{html.escape(value)}"' for name, value in (attributes | {"candidates": cuis}).items()
                    )
                    found = re.search(re.escape(target), written, re.IGNORECASE)
                    before, word, after = written.partition(found[0]) if found else ("", written, "")
                    written = f"{before}<head {listed}>{word}</head>{after}"
                words.append(written)
        yield from _heads(" ".join(words), {})


def write_answers(results: Iterable[Result], stream: BinaryIO, *, key: bool = False) -> None:
    """`word instance word%CUI`, with the document's own label if `key`."""
    for result in results:
        document = result.document
        for mention in result.mentions:
            if sense := document.sense if key else mention.concept:
                word = "_".join((document.word or mention.text).split())
                instance = result.id if document.start is not None else f"{result.id}.{mention.start}"
                stream.write(f"{word} {'_'.join(str(instance).split())} {word}%{sense}\n".encode())


def _attributes(tag: str) -> dict[str, str]:
    return {name: html.unescape(value) for name, _, value in _ATTRIBUTE.findall(tag)}


def _elements(name: str, content: str) -> Iterator[tuple[dict[str, str], str]]:
    opening, at = re.compile(rf"<{name}(\s[^<>]*)?>"), 0
    while (found := opening.search(content, at)) and (at := content.find(f"</{name}>", found.end())) >= 0:
        yield _attributes(found[1] or ""), content[found.end() : at]


def _heads(marked: str, known: dict[str, str]) -> list[Document]:
    """A document for each <head>, all with the same text."""
    pieces = [html.unescape(_TAG.sub("", it)) if place % 3 != 1 else it for place, it in enumerate(_HEAD.split(marked))]
    text, end, documents = "".join(it for place, it in enumerate(pieces) if place % 3 != 1), 0, []
    for before, tag, word in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        start, end, values = end + len(before), end + len(before) + len(word), known | _attributes(tag)
        candidates = tuple(filter(None, values.get("candidates", "").split(","))) or None
        id = values.get("instance") or values.get("id")
        documents.append(
            Document(text, id, start, end, (), candidates, word=values.get("item"), sense=values.get("sense"))
        )
    return documents
