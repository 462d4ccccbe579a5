"""Recognising an example when it comes again, in its whole document or in a sheet's short context."""

import re

from wsd.arrays.keys import hash_text
from wsd.formats.contexts import REACH

# Fewer than a sheet keeps, since a spreadsheet may change the white space and punctuation.
_LETTERS = 100
_NO_LETTER = re.compile(r"[\W_]+")


def passage_key(text: str, start: int, end: int) -> int:
    parts = text[max(start - REACH, 0) : start], text[start:end], text[end : end + REACH]
    before, mention, after = (_NO_LETTER.sub("", part) for part in parts)
    return hash_text(f"{before[-_LETTERS:]} {mention} {after[:_LETTERS]}")
