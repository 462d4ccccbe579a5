"""The class of each character, as the tokeniser sees it."""

import sys
import unicodedata

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags

LOWER, UPPER, DIGIT, GREEK, MARK, BLANK, NEWLINE, DASH, APOSTROPHE, PERIOD = range(1, 11)
FULL_STOP, LIST_COMMA, OPENING, CLOSING, SYMBOL = range(11, 16)

_PUNCTUATION = {
    character: kind
    for characters, kind in [
        ("\n\x85\u2028\u2029", NEWLINE),
        ("-_\u2010\u2011\u2012\u2013\u2212", DASH),
        ("'`´‘’ʼ′", APOSTROPHE),
        (".", PERIOD),
        ("!?;:…•", FULL_STOP),
        (",", LIST_COMMA),
        ("([{", OPENING),
        (")]}", CLOSING),
    ]
    for character in characters
}


def _classify(character: str) -> int:
    if character in _PUNCTUATION:
        return _PUNCTUATION[character]
    if character.isspace():
        return BLANK
    # Accents written apart from their letter, soft hyphens and joiners do not end a word.
    if unicodedata.category(character) in ("Mn", "Mc", "Cf"):
        return MARK
    if character.isdigit():
        return DIGIT
    if not character.isalpha():
        return SYMBOL
    if "α" <= unicodedata.normalize("NFKD", character).casefold()[0] <= "ω":
        return GREEK
    return UPPER if character.isupper() else LOWER


# Filled in as characters are met, since classifying all of Unicode would slow every start.
_classes = np.zeros(sys.maxunicode + 1, np.uint8)
_classes[:128] = [_classify(chr(code)) for code in range(128)]


def classes_for(codes: NDArray[np.uint32]) -> Flags:
    """A table from code point to class that covers `codes`."""
    wide = codes[codes > 127]
    for code in set(wide[_classes[wide] == 0].tolist()):
        _classes[code] = _classify(chr(code))
    return _classes
