"""The forms in which a vocabulary's term may stand in a text."""

import re
from collections.abc import Iterator

# How a form came about, from the most direct.
NAME, SYNONYM, VARIANT, INVERTED = range(4)

_QUALIFIER = re.compile(r"(?<=\w) (\([^()]{4,}\)|as Topic)$|, NOS$")


def term_forms(term: str, origin: int) -> Iterator[tuple[str, int]]:
    """`Neoplasms, Skin` stands as `Skin Neoplasms`, and `Mole (Rodent)` also as `Mole`."""
    if term.endswith((")", "Topic", "NOS")) and (trimmed := _QUALIFIER.sub("", term)) != term:
        yield from term_forms(trimmed, VARIANT)
    if (natural := natural_order(term)) != term:
        # Kept for look-ups only: in a text it would match across the items of a list.
        yield term, INVERTED
    yield natural, origin


def natural_order(term: str) -> str:
    if ", " in term and " and " not in term and " or " not in term:
        return " ".join(reversed(term.split(", ")))
    return term
