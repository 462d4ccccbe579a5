"""The class of each character, as the tokeniser sees it."""

import sys
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags
from wsd.text.spelling import fold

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
_classes, _plain = np.zeros(sys.maxunicode + 1, np.uint8), np.zeros(sys.maxunicode + 1, np.uint32)


def tables_for(codes: NDArray[np.uint32]) -> tuple[Flags, NDArray[np.uint32]]:
    """Tables that cover `codes`, from a code point to its class, and to its plain letter: e for É, b for β."""
    wide = codes[codes > 127]
    _learn(set(wide[_classes[wide] == 0].tolist()))
    return _classes, _plain


def _learn(codes: Iterable[int]) -> None:
    for code in codes:
        _plain[code] = ord(fold(chr(code))[:1] or chr(code))
        _classes[code] = _classify(chr(code))


_learn(range(128))
