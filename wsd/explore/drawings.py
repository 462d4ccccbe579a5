"""The query that draws each thing worth seeing. Only the vocabulary's own ids go into one, never a user's text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import quote

from cypher.errors import InputError
from wsd.explore.literals import filled
from wsd.options import Comparison

if TYPE_CHECKING:
    from wsd.explanations import CandidateExplanation, Explanation
    from wsd.vocabulary import Vocabulary

# More than this is a tangle on a laptop's screen.
MOST_MENTIONS = 3
MOST_SENSES = 3
MOST_CLUES = 3
# Neo4j's web server refuses a request whose address and headers pass 8 KB.
MOST_LINK_BYTES = 6_000

Edge = tuple[str, str, str]


def of_concepts(vocabulary: Vocabulary, names: Sequence[str], ic: str = Comparison.ic) -> str:
    """For no concept the top of the hierarchy, for one its neighbourhood, for two their path and LCS."""
    ids = [vocabulary[name].id for name in names]
    if not ids:
        return filled("overview")
    if len(ids) == 1:
        return filled("neighbourhood", concept=ids[0])
    first, second = ids
    if vocabulary.path(first, second, ic=ic) is None:
        raise InputError(f"{names[0]!r} and {names[1]!r} have no common ancestor. Explore them one at a time.")
    return filled("path", first=first, second=second, ic=ic)


def of_decisions(explanations: Sequence[Explanation]) -> str:
    """The best senses of the first mentions, and the routes to their strongest clues."""
    # Among all the terms of a text, the ambiguous ones are the decisions.
    mentions = sorted(explanations, key=lambda it: len(it.candidates) < 2)[:MOST_MENTIONS]
    senses = [sense for mention in mentions for sense in _best(mention.candidates)]
    if not senses:
        raise InputError("The text holds no such term with a sense to draw. Check --target, or give --candidates.")
    ids = list(dict.fromkeys(sense.concept for sense in senses))
    for clues in range(MOST_CLUES, -1, -1):
        edges = dict.fromkeys(edge for sense in senses for edge in _edges(sense, clues))
        text = filled("decision", senses=ids, edges=list(edges))
        if len(quote(text, safe="")) <= MOST_LINK_BYTES:
            break
    return text


def _best(senses: Sequence[CandidateExplanation]) -> list[CandidateExplanation]:
    """A sense with no name was given by the user and is not in the vocabulary."""
    known = [sense for sense in senses if sense.name]
    return sorted(known, key=lambda sense: (sense.score is None, -(sense.score or 0)))[:MOST_SENSES]


def _edges(sense: CandidateExplanation, clues: int) -> Iterator[Edge]:
    routes = {clue.concept: clue.route for clue in sense.clues if clue.route}
    for route in list(routes.values())[:clues]:
        for start, step in pairwise(route):
            ends = (start.concept, step.concept) if step.forward else (step.concept, start.concept)
            yield ends[0], step.relation or "", ends[1]
