"""What the default method's weights are fitted on: MSH-WSD's tuning words and BC5CDR's training set, alone."""

import csv
import math
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from benchmarks.datasets import abbreviation_sets, msh_wsd
from wsd.documents import Document
from wsd.evaluation.instances import Instance, without_candidates
from wsd.evaluation.pubtator import Annotated, read_pubtator_gold
from wsd.knowledge import KINDS
from wsd.mentions import analyse
from wsd.snapshot import Snapshot
from wsd.spans import token_spans
from wsd.text.words import ACRONYM

USUAL_SENSES = Path(__file__).with_name("usual_senses.tsv")
#: Labels for a word that means none of the concepts, and for one that means whichever its context suits.
NO_SENSE, ANY_SENSE = "-", "*"
_BC5CDR_TRAINING = "bc5cdr/CDR_TrainingSet.PubTator.txt"
_FEW_WORDS, _TITLE_LENGTH, _MOST_USES = 5, 200, 4
_CONCRETE = [list(KINDS).index(kind) for kind in ("an illness", "a part of the body", "a microbe", "a living thing")]
_OF_ANY_CAUSE = re.compile(r"\b(?:allergy|hypersensitivity|hepatitis|psychosis|dyskinesia|dermatitis)\b", re.I)
_ABOUT_HARMS = re.compile(r"drug|induced|adverse|toxic|DRESS", re.I)


class Lesson(NamedTuple):
    name: str
    examples: list[Annotated]
    #: The total weight of the examples, and each one's part of it.
    weight: float
    shares: list[float]
    #: Whether a chemical or disease with no label is wrong, instead of merely unlabelled.
    exhaustive: bool = False


def tuning_texts(data: Path) -> list[str]:
    cdr = read_pubtator_gold(data / _BC5CDR_TRAINING)
    return sorted({it.document.text for it in [*msh_wsd(data)["tune"], *cdr]})


def ambiguous_words(data: Path) -> set[str]:
    """All of MSH-WSD's, for which a term is no label."""
    return {instance.word.casefold() for instances in msh_wsd(data).values() for instance in instances}


def lessons(snapshot: Snapshot, data: Path) -> list[Lesson]:
    chance, splits = random.Random(0), msh_wsd(data)
    tune, cdr = splits["tune"], read_pubtator_gold(data / _BC5CDR_TRAINING)
    held_out = {instance.word.casefold() for instance in splits["report"]}
    texts, ambiguous = tuning_texts(data), ambiguous_words(data)
    defined, cut, unaided = (
        [it for it in instances if it.word.casefold() not in held_out]
        for instances in abbreviation_sets(snapshot, texts)
    )
    # With every long form cut out, a term nearby that fits the letters is never right, as it often is in real text.
    short = cut + unaided[::4]
    spans = [
        Instance(it.document.text[start:end].casefold(), replace(it.document, start=start, end=end), label)
        for it in cdr
        for (start, end), label in it.gold.items()
    ]

    def some(instances: Sequence[Instance], size: int) -> list[Instance]:
        return chance.sample(instances, size)

    def sentences(size: int) -> list[Instance]:
        return list(map(_one_sentence, some(tune, size)))

    def clauses(size: int) -> list[Instance]:
        return list(map(_few_words, sentences(size)))

    return [
        _lesson("given", tune, 1),
        _lesson("given, a sentence", sentences(4000), 0.3),
        _lesson("given, none right", [_misled(it, chance.choice(tune)) for it in some(tune, 2000)], 0.04),
        _lesson("asked", without_candidates(some(tune, 8000)), 1),
        _lesson("asked, a sentence", without_candidates(sentences(2500)), 0.3),
        _lesson("asked, abbreviations", some(short, 5000), 0.8, damping=0),
        _lesson("asked, defined abbreviations", some(defined, 2000), 0.6),
        _lesson("asked, BC5CDR", some(spans, 3000), 0.3),
        _lesson("all words, MSH-WSD", some(tune, 4000), 0.3, all_words=True),
        _lesson("all words, a sentence", sentences(6000), 0.2, all_words=True),
        _lesson("all words, abbreviations", some(short, 1000), 0.03, all_words=True),
        _usual_senses("all words, everyday", chance.sample(texts, 1500), 1),
        _usual_senses("all words, everyday, a sentence", [it.document.text for it in sentences(4000)], 0.3),
        _lesson("given, a few words", clauses(3000), 0.1),
        _lesson("asked, a few words", without_candidates(clauses(2500)), 0.2),
        _lesson("all words, a few words", clauses(4000), 0.1, all_words=True),
        _usual_senses("all words, everyday, a few words", [it.document.text for it in clauses(4000)], 0.15),
        _long_terms(
            snapshot,
            "all words, long terms",
            [*chance.sample(texts, 1000), *(it.document.text for it in clauses(2000))],
            0.12,
        ),
        _concrete_terms(
            snapshot, "all words, concrete terms", [it.document.text for it in clauses(6000)], ambiguous, 0.1
        ),
        _usual_senses("all words, everyday, each word alike", texts, 0.8, most=_MOST_USES),
        _other_causes("all words, no drug to blame", sorted({it.document.text for it in tune}), 0.06),
        Lesson("all words, BC5CDR", cdr, 2.6, [1 / sum(len(it.gold) for it in cdr)] * len(cdr), exhaustive=True),
    ]


def _lesson(
    name: str, instances: list[Instance], weight: float, *, all_words: bool = False, damping: float = 0.5
) -> Lesson:
    """By default a word counts by the root of its number of instances."""
    uses = Counter(instance.word for instance in instances)
    total = sum(count ** (1 - damping) for count in uses.values())
    examples = [
        Annotated(
            Document(document.text) if all_words else document, {(document.start or 0, document.end or 0): gold or ""}
        )
        for _, document, gold in instances
    ]
    return Lesson(name, examples, weight, [uses[instance.word] ** -damping / total for instance in instances])


def _usual_senses(name: str, texts: list[str], weight: float, most: float = math.inf) -> Lesson:
    """BC5CDR alone would teach that DNA and protein are wrong, and nothing about words such as role or level.

    Each word is labelled in its first `most` uses.
    """
    senses, uses, examples = _listed_senses(), Counter[str](), []
    listed = "|".join(map(re.escape, sorted(senses, key=len, reverse=True)))
    words = re.compile(rf"(?<![\w-])(?:{listed})(?![\w-])", re.I)
    for text in texts:
        gold = {}
        for use in words.finditer(text):
            if (word := _as_listed(use[0])) in senses and uses[word] < most:
                gold[use.span()], uses[word] = senses[word], uses[word] + 1
        if gold:
            examples.append(Annotated(Document(text), gold))
    return Lesson(name, examples, weight, [1 / uses.total()] * len(examples))


def _long_terms(snapshot: Snapshot, name: str, texts: list[str], weight: float) -> Lesson:
    """A term of several words is hardly ever wrong, though BC5CDR leaves many unlabelled."""
    batch = analyse(snapshot, [Document(text) for text in texts])
    at = token_spans(batch.tokens, batch.matches.first, batch.matches.stop)
    examples = [Annotated(document, {}) for document in batch.documents]
    for number, start, end in zip(*(column.tolist() for column in at[:3]), strict=True):
        if " " in texts[number][start:end]:
            examples[number].gold[start, end] = ANY_SENSE
    return Lesson(name, examples, weight, [1 / sum(len(it.gold) for it in examples)] * len(examples))


def _concrete_terms(snapshot: Snapshot, name: str, texts: list[str], ambiguous: set[str], weight: float) -> Lesson:
    """Nor is a term for an illness, an organ or a living thing, however little is said around it."""
    batch = analyse(snapshot, [Document(text) for text in texts])
    first, stop, phrases, senses = batch.matches
    concept, listed = senses.concept[senses.offsets[:-1]], _listed_senses()
    sure = np.isin(snapshot.kinds.kind[concept], _CONCRETE) & (phrases.flags & ACRONYM == 0)
    at = token_spans(batch.tokens, first[sure], stop[sure])
    examples, uses = [Annotated(document, {}) for document in batch.documents], Counter[str]()
    for number, start, end, row in zip(*(column.tolist() for column in (*at[:3], concept[sure])), strict=True):
        word = _as_listed(texts[number][start:end])
        if word not in listed and word.casefold() not in ambiguous and uses[word] < _MOST_USES:
            examples[number].gold[start, end] = snapshot.concepts.id.at(row)
            uses[word] += 1
    return Lesson(name, examples, weight, [1 / uses.total()] * len(examples))


def _listed_senses() -> dict[str, str]:
    with USUAL_SENSES.open(encoding="utf-8") as lines:
        rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
        return {row["word"]: row["concept"] or NO_SENSE for row in rows}


def _other_causes(name: str, texts: list[str], weight: float) -> Lesson:
    """BC5CDR is all about what drugs cause, and alone would teach that an allergy is always to a drug."""
    examples = [
        Annotated(Document(text), gold)
        for text in texts
        if (gold := {use.span(): use[0] for use in _OF_ANY_CAUSE.finditer(text)})
        and not _ABOUT_HARMS.search(text[:_TITLE_LENGTH])
    ]
    return Lesson(name, examples, weight, [1 / sum(len(it.gold) for it in examples)] * len(examples))


def _as_listed(word: str) -> str:
    return word.lower() if word[1:].islower() else word


def _one_sentence(instance: Instance) -> Instance:
    document = instance.document
    start, end = document.start or 0, document.end or 0
    stops = [0, *(match.end() for match in re.finditer(r"[.?\]] ?(?=[A-Z])", document.text)), len(document.text)]
    first, last = max(stop for stop in stops if stop <= start), min(stop for stop in stops if stop >= end)
    return _excerpt(instance, first, last)


def _few_words(instance: Instance) -> Instance:
    text, start, end = instance.document.text, instance.document.start or 0, instance.document.end or 0
    before, after = " ".join(text[:start].split(" ")[-_FEW_WORDS:]), " ".join(text[end:].split(" ")[:_FEW_WORDS])
    return _excerpt(instance, start - len(before), end + len(after))


def _excerpt(instance: Instance, first: int, last: int) -> Instance:
    document = instance.document
    start, end = (document.start or 0) - first, (document.end or 0) - first
    return instance._replace(document=replace(document, text=document.text[first:last], start=start, end=end))


def _misled(instance: Instance, other: Instance) -> Instance:
    """With the right sense swapped for an unrelated one."""
    senses = tuple(
        other.gold or "" if sense == instance.gold else sense for sense in instance.document.candidates or ()
    )
    return instance._replace(document=replace(instance.document, candidates=senses))
