"""Phrases that may stand for a term without being it: its parts, its adjective, its rewordings, its initials."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from wsd.text.initials import WordSplitter, contractions, initialisms
from wsd.text.origins import Origin
from wsd.text.spelling import singular
from wsd.text.stop_words import STOP_WORDS
from wsd.text.synonyms import KNOWN, interchangeable

_LONGEST_TERM_WITH_PARTS = 4
# A number stays with its name, as in IL-2.
_WORD = re.compile(r"[^\W_]+(?:-\d+\b)?")
_POSSESSIVE = re.compile(r"['’]s\b")

# Endings of nouns, and of the adjectives and other nouns that are made from them.
_DERIVATIONS = [
    ("osis", ("otic",)),  # necrosis
    ("ysis", ("ytic",)),  # hemolysis
    ("itis", ("itic",)),
    ("asis", ("atic",)),  # cholestasis
    ("esis", ("etic",)),
    ("plasia", ("plastic",)),
    ("esia", ("etic", "esic")),  # dyskinesia, amnesia
    ("psy", ("ptic",)),  # epilepsy
    ("ia", ("ic", "ial", "iac")),  # ischemia
    ("ssion", ("ssive", "ssed")),  # depression
    ("sion", ("sive",)),  # hypertension
    ("ction", ("cted", "ctive")),  # infection
    ("icity", ("ic",)),
    ("sity", ("se",)),  # obesity
    ("lity", ("le",)),  # sterility
    ("iness", ("y",)),  # dizziness
    ("ness", ("",)),  # deafness
    ("ancy", ("ant",)),  # pregnancy
    ("ism", ("ic", "", "ian")),  # autism, hypothyroidism, parkinsonism
    ("nx", ("ngeal",)),  # pharynx
    ("ex", ("ical",)),  # cortex
    ("ium", ("ial",)),  # myocardium
    ("cle", ("cular",)),  # ventricle
    ("us", ("ar", "al", "ic")),  # glomerulus, fetus, thalamus
    ("ma", ("matic", "matous")),  # asthma, edema
    ("a", ("al", "ar", "ary", "ic")),  # retina, medulla, aorta
    ("es", ("ic",)),  # diabetes
    ("ge", ("gic",)),  # hemorrhage
    ("hy", ("hic",)),  # hypertrophy
    ("gy", ("gic",)),  # allergy
    ("aly", ("alic",)),  # acromegaly
]


# Flags are slow in a loop over every term, so these are their plain values.
_DERIVED, _DERIVED_PART, _REWORDED, _CORE, _START, _ACRONYM, _OF_NAME = (
    origin.value
    for origin in (
        Origin.DERIVED_FROM_TERM,
        Origin.DERIVED_FROM_PART,
        Origin.REWORDED_TERM,
        Origin.CORE_OF_TERM,
        Origin.START_OF_NAME,
        Origin.ACRONYM_IN_TERM,
        Origin.PART_OF_NAME,
    )
)
# A rewording by a rule of the language is safer than one learnt from the terms.
_SURELY_REWORDED = _REWORDED | _CORE
_PART_INITIALS = Origin.INITIALS_OF_PART.value
_HEADS = Origin.HEAD_OF_LONG_TERM.value, Origin.HEAD_OF_SHORT_TERM.value
_PARTS = Origin.PART_OF_LONG_TERM.value, Origin.PART_OF_SHORT_TERM.value

# "Renal damage" is no term, and is best filed under Kidney Diseases.
_HARMS = """disease disorder damage injury dysfunction impairment toxicity abnormality complication deficit
disturbance""".split()
# The Greek and Latin that stand for an organ in "nephrotoxic" and "encephalopathy".
_ROOTS = {
    "liver": "hepato", "kidney": "nephro", "heart": "cardio", "nervous system": "neuro", "brain": "encephalo",
    "hearing": "oto", "bone marrow": "myelo", "muscular": "myo", "hematologic": "hemato", "lung": "pneumo",
    "intestinal": "entero", "stomach": "gastro", "skin": "dermato", "bone": "osteo", "joint": "arthro",
    "vascular": "vasculo", "eye": "oculo", "retinal": "retino", "blood coagulation": "coagulo",
}  # fmt: skip
_PREFIX = re.compile(
    "anti|auto|bio|cardio|cis|co|gastro|hemi|hyper|hypo|immuno|inter|intra|micro|multi|neuro|non|peri|poly|post|pre|"
    "pseudo|radio|sub|trans|ultra",
    re.IGNORECASE,
)
# H. pylori. Other names have a capital on each word, or on none.
_SPECIES = re.compile(r"[A-Z][a-z]+(?:us|um|a|as|es|is|er|o|x) (?!virus)[a-z]+(?:[aiso]|ae|um|le|er)")
_BY_POISON = re.compile(r"(?:toxic|drug induced|chemically induced) (.+) (?:disease|injury)")

# A part is the core of its term if each word left out is in this many times more concepts' terms.
_CORE_RATIO = 8


def term_words(term: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", term))


class LooseForms:
    """Learns a vocabulary's habits from the words of each concept's terms, in natural order."""

    def __init__(self, concepts: Sequence[list[list[str]]], definitions: Iterable[str]) -> None:
        plain = cache(lambda word: singular(word.lower()))
        forms = [{tuple(map(plain, words)) for words in terms} for terms in concepts]
        self.plain = plain
        self.uses = Counter(word for terms in forms for word in {word for words in terms for word in words})
        self.swaps = interchangeable(forms, self.uses)
        names = (" ".join(words) for terms in forms for words in terms if len(words) > 2)
        self.poisoned = {found[1] for found in map(_BY_POISON.fullmatch, names) if found}
        self.splitter = WordSplitter([*definitions, *self.uses])

    def of(self, words: list[str], is_name: bool) -> Iterator[tuple[str, int]]:
        yield from self._parts(words, _OF_NAME * is_name)
        yield from initialisms(words, is_name, self.splitter)
        if 1 <= len(words) <= 2:
            yield from ((" ".join([*words[:-1], derived]), _DERIVED) for derived in _derived(words[-1]))
        if len(words) == 2 and is_name:
            yield from ((derived, _DERIVED_PART) for word in words for derived in _derived(word))
        if 2 <= len(words) <= 4:
            for place, word in enumerate(words):
                for other in self.swaps.get(self.plain(word), ()):
                    origin = _SURELY_REWORDED if (self.plain(word), other) in KNOWN else _REWORDED
                    yield " ".join([*words[:place], other, *words[place + 1 :]]), origin
        yield from ((text, _SURELY_REWORDED) for text in _rehyphenated(words))
        if is_name and len(words) == 2 and _SPECIES.fullmatch(" ".join(words)):
            yield f"{words[0][0]} {words[1]}", _SURELY_REWORDED
        if 2 <= len(words) <= 4:
            yield from self._harms(words)
        if is_name and len(words) == 1 and len(words[0]) > 4:
            yield from ((words[0][:length], _START) for length in (2, 3))
            yield from ((letters, Origin.CONTRACTION_OF_NAME.value) for letters in contractions(words[0]))
        if len(words) > 2:
            # An acronym often leaves out a first or a last word, as NO does in "NO synthase".
            for some in (words[1:], words[:-1]):
                yield from (
                    (letters, _PART_INITIALS) for letters, _ in islice(initialisms(some, False, self.splitter), 1)
                )

    def _harms(self, words: list[str]) -> Iterator[tuple[str, int]]:
        """Other names for a disease of an organ."""
        kind, organ = self.plain(words[-1]), " ".join(words[:-1]).lower()
        names: Iterable[str] = ()
        if kind == "syndrome" and organ.endswith("toxicity"):
            names = organ, organ.removesuffix("ity")
        elif poisoned := _BY_POISON.fullmatch(f"{organ} {kind}"):
            names = self._harms_of(poisoned[1], ["toxicity"], ["toxicity", "toxic"])
            yield from ((name, _REWORDED) for name in self._harms_of(poisoned[1], ["injury", "damage"], []))
        elif kind in ("disease", "disorder") and len(words) <= 3:
            # Where poisoning of the organ is a concept of its own, those words are left to it.
            taken = organ in self.poisoned or f"{_ROOTS.get(organ)}toxicity" in self.uses
            names = self._harms_of(organ, _HARMS, ["pathy"] if taken else ["pathy", "toxicity", "toxic"])
        yield from ((name, _SURELY_REWORDED) for name in names)

    def _harms_of(self, organ: str, nouns: list[str], endings: list[str]) -> Iterator[str]:
        for name in (organ, *self.swaps.get(self.plain(organ), ()), *_derived(organ)):
            yield from (f"{name} {noun}" for noun in nouns)
        if root := _ROOTS.get(organ):
            yield from (root + ending for ending in endings)

    def _parts(self, words: list[str], of_name: int) -> Iterator[tuple[str, int]]:
        content = [place for place, word in enumerate(words) if word.lower() not in STOP_WORDS]
        if not 2 <= len(content) <= _LONGEST_TERM_WITH_PARTS:
            return
        uses = [self.uses[self.plain(words[place])] for place in content]
        # The head of "cancer of the skin" is the word before the preposition.
        head = next(place for place in content if place + 1 not in content)
        for first, start in enumerate(content):
            for last in range(first, len(content) - (first == 0)):
                part, rest = words[start : content[last] + 1], uses[:first] + uses[last + 1 :]
                core = _CORE * (len(rest) == 1 and rest[0] >= _CORE_RATIO * min(uses[first : last + 1]))
                if len(part) == 1 and not part[0][1:].islower():
                    yield part[0], _ACRONYM | core
                else:
                    yield " ".join(part), (_HEADS if content[last] == head else _PARTS)[len(rest) == 1] | of_name | core


def _rehyphenated(words: list[str]) -> Iterator[str]:
    """With a prefix set apart or joined on: anti-oxidant, nonsmall cell."""
    if len(words) > 1 and _PREFIX.fullmatch(words[0]):
        yield " ".join([words[0] + words[1], *words[2:]])
    elif words and (prefix := _PREFIX.match(words[0])) and len(words[0]) > prefix.end() + 4:
        yield " ".join([prefix[0], words[0][prefix.end() :], *words[1:]])


def _derived(word: str) -> list[str]:
    if len(word) > 4 and word[1:].islower():
        for ending, replacements in _DERIVATIONS:
            if word.endswith(ending):
                return [word[: -len(ending)] + replacement for replacement in replacements]
    return []
