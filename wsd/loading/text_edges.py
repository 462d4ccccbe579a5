"""Edges that the vocabulary's own text implies. They carry most of the default method's evidence."""

import numpy as np
import pandas as pd

from cypher.lists import each_list, list_lengths
from cypher.progress import progress
from loader.tables import Tables
from wsd.arrays.ragged import owners_of
from wsd.text.matching import match_terms
from wsd.text.term_forms import natural_order
from wsd.text.term_index import TermIndex, index_terms
from wsd.text.tokens import tokenise

_TEXTS_AT_ONCE = 50_000
# A term with more senses than this says too little about any of them.
_MOST_SENSES = 3
_MOST_NAMES = 500_000


def add_text_edges(tables: Tables) -> TermIndex:
    """To tidied tables: from a concept to those that its definition names, and that its name contains."""
    concepts = tables.concepts
    with progress("Linking definitions"):
        index = index_terms(concepts["name"], each_list(concepts["terms"]))
        definitions = concepts["definition"].dropna() if "definition" in concepts else pd.Series([], dtype=object)
        is_new = concepts["loaded"].isna() if "loaded" in concepts else True
        # Most of a very large vocabulary is long names of drug packs and tests, which would only add bulk.
        is_described = concepts.index.isin(definitions.index) | (len(concepts) <= _MOST_NAMES)
        names = concepts.loc[(list_lengths(concepts["terms"]) > 0) & is_new & is_described, "name"].map(
            _without_either_end
        )
        found = [_named_in(index, definitions, "DEFINITION_NAMES"), _named_in(index, names, "NAME_CONTAINS")]
    edges, relations = pd.concat(found).assign(label=""), tables.relations
    joined = {
        end: pd.Categorical.from_codes(np.append(relations[end].cat.codes, edges[end]), relations[end].cat.categories)
        for end in ("source", "target")
    }
    for name in ("type", "label"):
        added = pd.Categorical(edges[name], categories=edges[name].unique())
        known = relations[name].cat.categories.union(added.categories)
        codes = (it.set_categories(known).codes for it in (pd.Categorical(relations[name]), added))
        joined[name] = pd.Categorical.from_codes(np.concatenate(list(codes)), known)
    tables.relations = pd.DataFrame(joined)
    return index


def _without_either_end(name: str) -> str:
    """The name twice, each time too short to match as a whole."""
    words = natural_order(name).split()
    return f"{' '.join(words[1:])}; {' '.join(words[:-1])}"


def _named_in(index: TermIndex, texts: "pd.Series[str]", kind: str) -> pd.DataFrame:
    parts = []
    for start in range(0, len(texts) or 1, _TEXTS_AT_ONCE):
        some = texts.iloc[start : start + _TEXTS_AT_ONCE]
        tokens = tokenise(some.tolist())
        matches = match_terms(index, tokens)
        match = owners_of(matches.senses.offsets)
        source = some.index.to_numpy()[np.searchsorted(tokens.offsets, matches.first[match], side="right") - 1]
        edges = pd.DataFrame({"source": source.astype(np.int32), "type": kind, "target": matches.senses.concept})
        clear = np.diff(matches.senses.offsets)[match] <= _MOST_SENSES
        parts.append(edges[clear & (edges["source"] != edges["target"])].drop_duplicates())
    return pd.concat(parts)
