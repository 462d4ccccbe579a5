"""Indexing the phrases that may stand for a concept without being one of its terms."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cypher.export import Export
from wsd.arrays import Floats, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import group_offsets, merged
from wsd.knowledge import Links, Proposals
from wsd.knowledge.candidates import Candidates, joined
from wsd.knowledge.lexicon import lexicon_abbreviations
from wsd.text.abbreviations import find_definitions
from wsd.text.bags import bags_lacking_a_word, whole_bags
from wsd.text.formulas import Formulas
from wsd.text.loose_forms import LooseForms, term_words
from wsd.text.matching import match_terms, senses_of
from wsd.text.origins import ABBREVIATING, HEAD, Origin
from wsd.text.phrases import phrases_at, whole_phrases
from wsd.text.term_forms import natural_order
from wsd.text.term_index import TermIndex
from wsd.text.tokens import tokenise
from wsd.text.words import ACRONYM

PROPOSED_CONCEPTS, PROPOSED_TERMS = 60_000, 300_000
MOST_PROPOSALS = 400
_MOST_TERMS = 40
_MOST_SHARING_STEMS = 3
_FEWEST_HEADED, _SHARE_BELOW, _MOST_STEPS_ABOVE = 3, 0.6, 3
_SYMBOL = re.compile(r"\b(?:symbol|abbreviated|abbreviation)(?: is| as| of)?,? \(?([A-Z][A-Za-z0-9]{1,5})\b")

# How far up a phrase's list an origin puts a concept, against the logarithm of its prior.
_MERIT = {
    Origin.KNOWN_ABBREVIATION: 8,
    Origin.STEMS_OF_TERM: 8,
    Origin.DERIVED_FROM_TERM: 8,
    Origin.ABOVE_ITS_TERMS: 8,
    Origin.CORE_OF_TERM: 6,
    Origin.REWORDED_TERM: 6,
    Origin.ACRONYM_IN_TERM: 4,
    Origin.HEAD_OF_SHORT_TERM: 4,
    Origin.INITIALS_OF_NAME: 3,
    Origin.INITIALS_OF_TERM: 2,
    Origin.HEAD_OF_LONG_TERM: 2,
    Origin.PART_OF_SHORT_TERM: 1,
}


#: Keys, with a concept and its origins for each.
Keyed = tuple[Hashes, Ints, NDArray[np.uint32]]


def build_proposals(graph: Export, terms: TermIndex, links: Links, log_prior: Floats) -> Proposals:
    chosen = links.best_connected(PROPOSED_CONCEPTS)
    chosen = chosen[np.argsort(-np.diff(links.offsets)[chosen], kind="stable")]
    within = graph.concepts["terms"].iloc[chosen].map(len).clip(upper=_MOST_TERMS).cumsum() <= PROPOSED_TERMS
    concepts = graph.concepts.iloc[np.sort(chosen[within.to_numpy()])]
    forms = pd.DataFrame(
        [*_loose_forms(concepts), *_defined_in(concepts["definition"].tolist(), terms), *_learnt(graph, terms)],
        columns=["text", "concept", "origins"],
    )
    keys, concept, origins = map(np.concatenate, zip(*_keyed(forms), *_bags_of_terms(concepts), strict=True))
    del forms
    table = KeyTable.of(keys)
    found = Candidates(*merged(table.rows(keys), concept, origins))
    rows, concept, origins = merged(
        *joined(found, *(_above(graph, found, kind) for kind in (HEAD, Origin.PART_OF_NAME)))
    )
    merit = np.zeros(len(origins))
    for origin, worth in sorted(_MERIT.items(), key=lambda pair: pair[1]):
        merit[origins & origin.value > 0] = worth
    order = np.lexsort((-merit - log_prior[concept], rows))
    order = order[np.arange(len(rows)) - group_offsets(rows, len(table.keys))[rows] < MOST_PROPOSALS]
    return Proposals(table, group_offsets(rows[order], len(table.keys)), concept[order], origins[order])


def _keyed(forms: pd.DataFrame) -> Iterator[Keyed]:
    codes, texts = pd.factorize(forms["text"])
    tokens = tokenise(texts.tolist())
    phrases, concept, origins = (
        whole_phrases(tokens),
        forms["concept"].to_numpy(np.int32),
        forms["origins"].to_numpy(np.uint32),
    )
    yield (
        np.where(origins & ABBREVIATING.value, phrases.spelling[codes] + np.uint64(1), phrases.key[codes]),
        concept,
        origins,
    )
    reworded = (origins & Origin.REWORDED_TERM.value > 0) & (np.diff(tokens.offsets)[codes] > 1)
    kept = np.uint32(Origin.REWORDED_TERM | Origin.CORE_OF_TERM)
    yield whole_bags(tokens)[codes[reworded]], concept[reworded], origins[reworded] & kept


def _bags_of_terms(concepts: pd.DataFrame) -> Iterator[Keyed]:
    terms = concepts["terms"].map(lambda terms: terms[:_MOST_TERMS]).explode().dropna()
    tokens, concept = tokenise(terms.tolist()), terms.index.to_numpy(np.int32)
    bags = whole_bags(tokens)
    # An acronym has no stem: AIDS is not "aided".
    kept = (bags > 0) & (whole_phrases(tokens).flags & ACRONYM == 0)
    yield bags[kept], concept[kept], np.full(kept.sum(), Origin.STEMS_OF_TERM.value, np.uint32)
    term, bags = bags_lacking_a_word(tokens)
    pairs = pd.DataFrame({"bag": bags, "concept": concept[term]}).drop_duplicates()
    pairs = pairs[pairs.groupby("bag")["concept"].transform("size") <= _MOST_SHARING_STEMS]
    origins = np.full(len(pairs), Origin.MOST_STEMS_OF_TERM.value, np.uint32)
    yield pairs["bag"].to_numpy(), pairs["concept"].to_numpy(), origins


def _loose_forms(concepts: pd.DataFrame) -> Iterator[tuple[str, int, int]]:
    named = concepts[concepts["terms"].map(len) > 0]
    wordings = [
        list(map(term_words, list(dict.fromkeys(map(natural_order, [name, *terms])))[:_MOST_TERMS]))
        for name, terms in zip(named["name"], named["terms"], strict=True)
    ]
    forms, abbreviating = LooseForms(wordings, named["definition"]), ABBREVIATING.value
    formulas = Formulas(named["name"], named["definition"])
    for concept, terms, name, definition in zip(named.index, wordings, named["name"], named["definition"], strict=True):
        origins: dict[str, int] = defaultdict(int)
        for place, words in enumerate(terms):
            for text, origin in forms.of(words, is_name=place == 0):
                # One string may be both a word and an acronym, which are looked up apart.
                origins[text + " " * bool(origin & abbreviating)] |= origin
        yield from ((text, concept, origin) for text, origin in origins.items())
        for symbol in (*_SYMBOL.findall(definition), *formulas.of(name)):
            yield symbol, concept, Origin.KNOWN_ABBREVIATION.value


def _above(graph: Export, found: Candidates, kind: Origin) -> Candidates:
    """For a word in many terms, the deepest concept above most of them: Kidney Diseases for nephropathy."""
    heads = pd.DataFrame({"row": found.phrase, "concept": found.concept})[found.origins & kind.value > 0]
    heads["headed"] = heads.groupby("row")["concept"].transform("size")
    is_proposed = np.bincount(found.concept, minlength=len(graph.concepts)) > 0
    near = graph.ancestors[(graph.ancestors["steps"] <= _MOST_STEPS_ABOVE) & is_proposed[graph.ancestors["concept"]]]
    above = heads[heads["headed"] >= _FEWEST_HEADED].merge(near, on="concept")
    above = above.groupby(["row", "ancestor"])["headed"].agg(["size", "first"]).reset_index()
    above["depth"] = graph.concepts["max_depth"].to_numpy()[above["ancestor"]]
    above = above[(above["size"] >= _SHARE_BELOW * above["first"]) & (above["depth"] > 2)]
    best = above.sort_values(["depth", "size", "ancestor"]).drop_duplicates("row", keep="last")
    return Candidates.of(best["row"].to_numpy(), best["ancestor"].to_numpy(np.int32), Origin.ABOVE_ITS_TERMS)


def _defined_in(definitions: list[str], terms: TermIndex) -> Iterator[tuple[str, int, int]]:
    for short, concept in defined_abbreviations(definitions, terms):
        yield short, concept, Origin.KNOWN_ABBREVIATION.value


def defined_abbreviations(texts: list[str], terms: TermIndex) -> Iterator[tuple[str, int]]:
    """Each short form that the texts define as a term, with that term's concept."""
    tokens, text = tokenise(texts), "".join(texts)
    found = find_definitions(tokens, match_terms(terms, tokens))
    offsets, concepts = senses_of(terms, phrases_at(tokens, found.long_first, found.long_stop))
    for i, (first, stop) in enumerate(zip(found.short_first, found.short_stop, strict=True)):
        for concept in concepts[offsets[i] : offsets[i + 1]].tolist():
            yield text[tokens.start[first] : tokens.end[stop - 1]], concept


def _learnt(graph: Export, terms: TermIndex) -> Iterator[tuple[str, int, int]]:
    """The abbreviations of a loaded lexicon and corpus."""
    pairs = list(lexicon_abbreviations(graph.assets.get("lexicon", {}), terms))
    if corpus := graph.assets.get("corpus"):
        concepts = pd.Index(graph.concepts["id"]).get_indexer(corpus["short_form_concepts"])
        pairs += zip(corpus["short_forms"].tolist(), concepts.tolist(), strict=True)
    return ((short, concept, Origin.KNOWN_ABBREVIATION.value) for short, concept in pairs if concept >= 0)
