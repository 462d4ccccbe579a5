"""The ways in which a concept becomes a candidate for a phrase. Each is a bit, and a feature of the model."""

from enum import IntFlag, auto


class Origin(IntFlag):
    # The phrase is a term of the concept.
    NAME = auto()
    TERM = auto()
    ACRONYM_TERM = auto()
    SAME_SPELLING = auto()
    SAME_CASE = auto()
    # The vocabulary proposes it.
    DERIVED_FROM_TERM = auto()
    DERIVED_FROM_PART = auto()
    REWORDED_TERM = auto()
    CORE_OF_TERM = auto()
    ABOVE_ITS_TERMS = auto()
    HEAD_OF_SHORT_TERM = auto()
    HEAD_OF_LONG_TERM = auto()
    PART_OF_SHORT_TERM = auto()
    PART_OF_LONG_TERM = auto()
    PART_OF_NAME = auto()
    ACRONYM_IN_TERM = auto()
    INITIALS_OF_NAME = auto()
    INITIALS_OF_TERM = auto()
    INITIALS_OF_WORD_PARTS = auto()
    START_OF_NAME = auto()
    CONTRACTION_OF_NAME = auto()
    INITIALS_OF_PART = auto()
    KNOWN_ABBREVIATION = auto()
    # The document proposes it.
    LONG_FORM = auto()
    END_OF_LONG_FORM = auto()
    LIKE_LONG_FORM = auto()
    SHARES_LONG_FORM_WORD = auto()
    ENCLOSING_TERM = auto()
    FITS_TERM_NEARBY = auto()
    TERM_BEFORE_BRACKET = auto()
    # The vocabulary proposes it by its stems, in any order.
    STEMS_OF_TERM = auto()
    MOST_STEMS_OF_TERM = auto()


EXACT = Origin.NAME | Origin.TERM | Origin.ACRONYM_TERM
HEAD = Origin.HEAD_OF_SHORT_TERM | Origin.HEAD_OF_LONG_TERM
#: Those that are worth trying for a word that nobody asked about.
STANDS_FOR_TERM = (
    HEAD
    | Origin.DERIVED_FROM_TERM
    | Origin.DERIVED_FROM_PART
    | Origin.REWORDED_TERM
    | Origin.CORE_OF_TERM
    | Origin.ABOVE_ITS_TERMS
    | Origin.STEMS_OF_TERM
    | Origin.MOST_STEMS_OF_TERM
)
#: Those under which the phrase is an acronym, and must be spelled as it is.
ABBREVIATING = (
    Origin.ACRONYM_IN_TERM
    | Origin.INITIALS_OF_NAME
    | Origin.INITIALS_OF_TERM
    | Origin.INITIALS_OF_WORD_PARTS
    | Origin.START_OF_NAME
    | Origin.CONTRACTION_OF_NAME
    | Origin.INITIALS_OF_PART
    | Origin.KNOWN_ABBREVIATION
)


def described(origins: int) -> list[str]:
    return [str(origin.name).lower().replace("_", " ") for origin in Origin(origins)]
