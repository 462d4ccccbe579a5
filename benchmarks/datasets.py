"""The labelled sets that the default method is fitted and measured on."""

import csv
import gzip
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from wsd.documents import Document
from wsd.evaluation.instances import Instance
from wsd.evaluation.msh_wsd import read_msh_wsd
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all

BC5CDR_BRANCHES = ("C", "D", "F03")
#: BC5CDR leaves most proteins, nucleic acids and classes of drugs unlabelled, though a link to one is seldom wrong.
SELDOM_LABELLED = ("D08", "D12.644", "D12.776", "D13.444", "D20", "D23", "D25", "D26", "D27")
_BRACKETED = re.compile(r"((?:[\w'-]+ ){1,8})\(([A-Z][A-Za-z0-9-]{0,7}[A-Z0-9])\)")


@cache
def msh_wsd(data: Path) -> dict[str, list[Instance]]:
    """The instances of the `tune` words and of the `report` words."""
    with (data / "msh-wsd-extras/words.tsv").open(encoding="utf-8") as lines:
        split = {row["word"]: row["split"] for row in csv.DictReader(lines, delimiter="\t")}
    instances = read_msh_wsd(data / "msh-wsd")
    return {name: [it for it in instances if split[it.word] == name] for name in ("tune", "report")}


def medline_texts(data: Path) -> Iterator[str]:
    with gzip.open(data / "medline/pubmed20n0014.xml.gz") as stream:
        for _, article in etree.iterparse(stream, tag="PubmedArticle"):
            if abstract := " ".join(part.text or "" for part in article.iter("AbstractText")):
                yield f"{article.findtext('.//ArticleTitle')} {abstract}"
            article.clear()


class AbbreviationSets(NamedTuple):
    #: The first use of a short form after the text has defined it as a term.
    defined: list[Instance]
    #: The same with the definition replaced by the short form.
    cut: list[Instance]
    #: The same with every other use of the long form replaced too.
    unaided: list[Instance]


def abbreviation_sets(snapshot: Snapshot, texts: Iterable[str]) -> AbbreviationSets:
    """Definitions are found by a rule of their own, so that the product does not set its own test."""
    found = [(text, match) for text in texts for match in _BRACKETED.finditer(text)]
    endings = [[" ".join(words[n:]) for n in range(len(words))] for words in (match[1].split() for _, match in found)]
    flat = [ending for some in endings for ending in some]
    concepts = dict(zip(flat, resolve_all(snapshot, flat).tolist(), strict=True))
    sets = AbbreviationSets([], [], [])
    for (text, match), options in zip(found, endings, strict=True):
        short = match[2]
        letters = ".*".join(re.findall(r"\w", short))
        long = next(
            (it for it in options if concepts[it] >= 0 and len(it) > len(short) + 2 and re.match(letters, it, re.I)),
            None,
        )
        later = re.compile(rf"(?<![\w(-]){re.escape(short)}(?![\w-])").search(text, match.end())
        if long and later:
            before, after = text[: later.start()], text[later.end() :]
            cut = re.compile(rf"{re.escape(long)} \({re.escape(short)}\)", re.I)
            everywhere = re.compile(rf"{re.escape(long)}( \({re.escape(short)}\))?", re.I)
            edits: list[Callable[[str], str]] = [str, partial(cut.sub, short), partial(everywhere.sub, short)]
            for instances, edit in zip(sets, edits, strict=True):
                start = len(edit(before))
                document = Document(edit(before) + short + edit(after), start=start, end=start + len(short))
                instances.append(Instance(short, document, snapshot.concepts.id.at(concepts[long])))
    return sets


def skewed(instances: Iterable[Instance], rare_share: float) -> list[Instance]:
    """For each word, all of one sense's instances, and `rare_share` as many of its others."""
    chance, by_word = random.Random(0), defaultdict(list)
    for instance in instances:
        by_word[instance.word].append(instance)
    kept = []
    for some in by_word.values():
        main = chance.choice(sorted({instance.gold or "" for instance in some}))
        common, rare = ([it for it in some if (it.gold == main) == wanted] for wanted in (True, False))
        kept += common + chance.sample(rare, min(len(rare), round(rare_share * len(common))))
    return kept
