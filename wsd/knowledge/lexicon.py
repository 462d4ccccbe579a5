"""A loaded lexicon: as it is stored, and as forms of the vocabulary's terms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from cypher.assets import Asset
from wsd.text.matching import senses_of
from wsd.text.phrases import whole_phrases
from wsd.text.term_forms import VARIANT
from wsd.text.term_index import Form, TermIndex
from wsd.text.tokens import CASELESS, tokenise

Pairs = Sequence[tuple[str, str]]


def lexicon_asset(variants: Pairs, abbreviations: Pairs) -> Asset:
    """Each list as UTF-8 lines of two fields."""
    tables = {"variants": variants, "abbreviations": abbreviations}
    return {name: np.frombuffer("\n".join(map("|".join, pairs)).encode(), np.uint8) for name, pairs in tables.items()}


def variant_forms(lexicon: Asset, terms: TermIndex) -> Iterator[Form]:
    """Where one form of a word names a concept, its forms that name nothing do too."""
    families: dict[str, dict[str, None]] = defaultdict(dict)
    for form, base in _pairs(lexicon, "variants"):
        families[base] |= {base: None, form: None}
    named = _named(terms, list({form: None for family in families.values() for form in family}))
    for family in families.values():
        concepts = sorted({concept for form in family for concept in named[form]})
        yield from (Form(form, concept, VARIANT) for form in family if not named[form] for concept in concepts)


def compound_forms(lexicon: Asset) -> Iterator[Form]:
    """The lexicon's terms of several words, whether or not they name a concept."""
    forms = {form: None for pair in _pairs(lexicon, "variants") for form in pair if " " in form}
    return (Form(form, 0, VARIANT) for form in forms)


def lexicon_abbreviations(lexicon: Asset, terms: TermIndex) -> Iterator[tuple[str, int]]:
    pairs = _pairs(lexicon, "abbreviations")
    named = _named(terms, [long for _, long in pairs])
    return ((short, concept) for short, long in pairs for concept in named[long])


def _pairs(lexicon: Asset, name: str) -> list[tuple[str, str]]:
    lines = lexicon[name].tobytes().decode().split("\n") if len(lexicon.get(name, ())) else []
    return [line.partition("|")[::2] for line in lines]


def _named(terms: TermIndex, texts: list[str]) -> dict[str, list[int]]:
    phrases = whole_phrases(tokenise(texts))
    # A lexicon's lower case is meant, and does not stand for an acronym.
    offsets, concepts = senses_of(terms, phrases._replace(flags=phrases.flags & ~np.uint8(CASELESS)))
    flat, bounds = concepts.tolist(), offsets.tolist()
    return {text: flat[start:stop] for text, start, stop in zip(texts, bounds, bounds[1:], strict=False)}
