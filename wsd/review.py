"""One verdict for each document and target, for someone who screens records."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cypher.errors import InputError
from wsd.methods import FILTERED, NO_CANDIDATE, NO_FIT, REASONS, UNIT, VERB
from wsd.results import Mention, Result
from wsd.text.phrases import whole_phrases
from wsd.text.tokens import tokenise

#: A mention settles a document's sense from this confidence up.
SURE_ENOUGH = 0.6
_OTHER_SENSE = {REASONS[it] for it in (NO_CANDIDATE, NO_FIT, VERB, UNIT, FILTERED)}


class Review(NamedTuple):
    id: str | int
    target: str
    verdict: Literal["sense", "mixed", "other", "unsure", "absent"]
    #: With `mixed`, the senses separated by " | ". With `unsure`, the best guess.
    concept: str | None
    name: str | None
    confidence: float | None
    mentions: int


def reviews(result: Result) -> Iterator[Review]:
    document = result.document
    if document.start is not None:
        yield _review(result.id, result.mentions[0].text, result.mentions)
        return
    if not document.targets:
        raise InputError("A verdict for each document needs a word to judge. Give --target.")
    words = [*document.targets, *(mention.text for mention in result.mentions)]
    keys = whole_phrases(tokenise(words)).key.tolist()
    uses = defaultdict(list)
    for key, mention in zip(keys[len(document.targets) :], result.mentions, strict=True):
        uses[key].append(mention)
    for key, target in zip(keys, document.targets, strict=False):
        yield _review(result.id, target, uses[key])


def _review(id: str | int, target: str, mentions: list[Mention]) -> Review:
    if not mentions:
        return Review(id, target, "absent", None, None, None, 0)
    resolved = sorted((it for it in mentions if it.concept), key=lambda it: -it.confidence)
    senses: dict[str, Mention] = {}
    for mention in resolved:
        if mention.concept and mention.confidence >= SURE_ENOUGH:
            senses.setdefault(mention.concept, mention)
    if senses:
        names, least = " | ".join(it.name or "" for it in senses.values()), min(it.confidence for it in senses.values())
        return Review(
            id, target, "sense" if len(senses) == 1 else "mixed", " | ".join(senses), names, least, len(mentions)
        )
    if resolved:
        return Review(
            id, target, "unsure", resolved[0].concept, resolved[0].name, resolved[0].confidence, len(mentions)
        )
    is_other = all(mention.reason in _OTHER_SENSE for mention in mentions)
    return Review(id, target, "other" if is_other else "unsure", None, None, None, len(mentions))
