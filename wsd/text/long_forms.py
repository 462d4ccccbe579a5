"""Which words a short form stands for. Runs of tokens go from a `first` up to a `stop`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Flags, Ints, compiled
from wsd.text import characters as char
from wsd.text.tokens import CASELESS, CLOSE, HYPHEN, OPEN, SENTENCE, SPACE, SYMBOL
from wsd.text.words import NUMBER, ONE_LETTER, STOP

Codes = NDArray[np.uint32]

BREAK = SPACE | OPEN | CLOSE | SENTENCE
_LONGEST_SHORT_FORM = 12
# The numbers and letters that may be joined to the front of a long form: 3,4-dihydroxy.
_SHORT_PREFIXES = 3


class Text(NamedTuple):
    codes: Codes
    #: By code point: its class, and its plain lower-case letter.
    classes: Flags
    plain: Codes
    start: Ints
    end: Ints
    gap: Flags
    flags: Flags
    #: For each `stop`, the `first` of the term that ends there, or -1.
    term: Ints


@compiled
def defined_at(text: Text, brackets: Ints) -> list[tuple[int, int, int, int]]:
    """Rows of a short form's and a long form's tokens.

    A bracket is its own tokens, and the first tokens of the clause and of the word before it.
    """
    found = []
    for row in range(len(brackets)):
        first, stop, clause, word = brackets[row, 0], brackets[row, 1], brackets[row, 2], brackets[row, 3]
        short = _short_form(text, first, stop)
        start = _long_form_start(text, short, clause, first) if len(short) else -1
        if start >= 0:
            cut, left_stop, right_first = _halves(text, first, stop, start)
            if left_stop > start:
                found.append((first, cut, start, left_stop))
            found.append((first, stop, start, first) if cut < 0 else (cut, stop, right_first, first))
            continue
        short, letters = _short_form(text, word, first), _letters(text, first, stop)
        # A bracket may hold anything, so the words must be mostly those that the letters stand for.
        if len(short) and stop - first <= len(short) + 1 and len(letters) > 2 * len(short) and _aligns(short, letters):
            found.append((word, first, first, stop))
    return found


@compiled
def _letters(text: Text, first: int, stop: int) -> Codes:
    letters, count = np.empty(text.end[stop - 1] - text.start[first], np.uint32), 0
    for code in text.codes[text.start[first] : text.end[stop - 1]]:
        letters[count] = text.plain[code]
        count += text.classes[code] <= char.GREEK
    return letters[:count]


@compiled
def _short_form(text: Text, first: int, stop: int) -> Codes:
    """Its letters, or none if the tokens are no short form."""
    written, gaps = text.codes[text.start[first] : text.end[stop - 1]], text.gap
    last = stop - 1 - (stop - first > 1 and gaps[stop - 1] == SPACE and _is_numeral(text, stop - 1))
    fits = 2 <= text.end[last] - text.start[first] <= _LONGEST_SHORT_FORM
    for token in range(first + 1, last + 1):
        mark = text.codes[text.start[token] - 1]
        fits &= not gaps[token] & BREAK and (not gaps[token] & SYMBOL or mark in (ord("/"), ord("+")))
    letters, count, capitals, hyphened = np.empty(len(written), np.uint32), 0, 0, False
    for at, code in enumerate(written):
        letters[count] = text.plain[code]
        count += text.classes[code] <= char.GREEK and text.classes[code] != char.DIGIT
        capitals += text.classes[code] == char.UPPER and at > 0
        hyphened |= at < 3 and code == ord("-")
    # Ala and Glu are short forms, and Abbott is not.
    brief, capitalised = len(written) <= 4, text.classes[written[0]] == char.UPPER
    fits &= capitals > 0 or (capitalised and (brief or hyphened)) or (brief and text.flags[first] & CASELESS > 0)
    return letters[: count - (written[-1] == ord("s") and text.classes[written[-2]] == char.UPPER) if fits else 0]


@compiled
def _is_numeral(text: Text, token: int) -> bool:
    is_roman = True
    for code in text.codes[text.start[token] : text.end[token]]:
        is_roman &= code in (ord("I"), ord("V"), ord("X"))
    return is_roman or text.flags[token] & NUMBER > 0


@compiled
def _long_form_start(text: Text, short: Codes, lowest: int, stop: int) -> int:
    """-1 if the words before `stop` do not spell the short form out."""
    term, most = text.term[stop], min(len(short) + 5, 2 * len(short) + 1)
    lowest = max(lowest, min(stop - most - _SHORT_PREFIXES, term if term >= 0 else stop))
    if text.flags[stop - 1] & (STOP | ONE_LETTER) == STOP:
        return -1
    start = -1
    for first in range(stop - 1, max(stop - most, lowest) - 1, -1):
        if text.plain[text.codes[text.start[first]]] == short[0] and not text.flags[first] & STOP:
            letters = _letters(text, first, stop)
            if len(letters) > len(short) and _aligns(short, letters):
                # Of several, the one whose initials are the short form: small cell lung carcinoma.
                initials = _initials(text, first, stop)
                is_spelt = len(initials) == len(short) and _aligns(short, initials)
                start = first if is_spelt or start < 0 else start
                if is_spelt:
                    break
    if start < 0:
        # The letters need not all be there when a term stands before them: methotrexate (MXT).
        return term if term >= lowest and _resembles(text, short, term, stop) else -1
    while start > lowest and not text.gap[start] & (BREAK | SYMBOL) and text.end[start - 1] - text.start[start - 1] < 3:
        start -= 1  # 5-fluorouracil
    return term if lowest <= term <= start else start


@compiled
def _halves(text: Text, first: int, stop: int, start: int) -> tuple[int, int, int]:
    """Where a short form names two things, as in "cortisol-induced hypertension (CS-HT)".

    Gives the first token of its second half, the stop of the first long form and the first of the second; else -1.
    """
    for cut in range(first + 1, stop if text.term[first] != start else 0):
        if text.gap[cut] not in (HYPHEN, SYMBOL) or text.flags[cut] & NUMBER:
            continue
        left, right = _short_form(text, first, cut), _short_form(text, cut, stop)
        if len(left) > 1 and len(right) > 1:
            left_stop = right_first = _long_form_start(text, right, start + 1, first)
            while left_stop > start and _is_link(text, left_stop - 1):
                left_stop -= 1
            if left_stop < right_first or (right_first > 0 and text.gap[right_first] & SYMBOL):
                fits = left_stop > start and _aligns(left, _letters(text, start, left_stop))
                return cut, left_stop if fits else start, right_first
    return -1, -1, -1


@compiled
def _is_link(text: Text, token: int) -> bool:
    """A stop word, or a participle such as "induced"."""
    end = text.end[token]
    is_participle = end - text.start[token] > 5 and text.codes[end - 2] == ord("e") and text.codes[end - 1] == ord("d")
    return bool(is_participle or text.flags[token] & (STOP | ONE_LETTER) == STOP)


@compiled
def _aligns(short: Codes, letters: Codes) -> bool:
    """Whether the short form's letters come in order, beginning with the first."""
    found = 0
    for letter in letters:
        found += found < len(short) and letter == short[found]
    return found == len(short) and short[0] == letters[0]


@compiled
def _initials(text: Text, first: int, stop: int) -> Codes:
    initials, count = np.empty(stop - first, np.uint32), 0
    for token in range(first, stop):
        initials[count] = text.plain[text.codes[text.start[token]]]
        count += not text.flags[token] & STOP
    return initials[:count]


@compiled
def _resembles(text: Text, short: Codes, first: int, stop: int) -> bool:
    letters, lacking = _letters(text, first, stop), 0
    for letter in short:
        lacking += letter not in letters
    return len(letters) > len(short) + 1 and short[0] in _initials(text, first, stop) and lacking <= (len(short) > 2)
