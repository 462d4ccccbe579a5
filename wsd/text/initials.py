"""The acronyms that a term's words may make."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product

from wsd.text.origins import Origin
from wsd.text.stop_words import STOP_WORDS

_LONGEST_ACRONYM = 7
_INITIALS = Origin.INITIALS_OF_TERM.value, Origin.INITIALS_OF_NAME.value
_OF_WORD_PARTS = Origin.INITIALS_OF_WORD_PARTS.value


def initialisms(words: list[str], is_name: bool, splitter: "WordSplitter") -> Iterator[tuple[str, int]]:
    if len(words) > _LONGEST_ACRONYM:
        return
    choices = [splitter.initials(word) for word in words]
    if sum(len(options) > 1 for options in choices) > 3:
        choices = [options[:1] for options in choices]
    for number, letters in enumerate(product(*choices)):
        if 2 <= len(acronym := "".join(letters)) <= _LONGEST_ACRONYM and len(words) + number > 1:
            yield acronym, _OF_WORD_PARTS if number else _INITIALS[is_name]


def contractions(word: str) -> set[str]:
    """The first letter with one or two of the next few consonants: DX and DXM for dexamethasone."""
    consonants = re.findall(r"[B-DF-HJ-NP-TV-XZ]", word[1:].upper())[:5]
    return {word[0] + "".join(some) for size in (1, 2) for some in combinations(consonants, size)}


class WordSplitter:
    """Splits words at the beginnings that the vocabulary joins to other words: radio|immuno|assay."""

    _SHORTEST_PART = 4
    _FEWEST_USES = 3

    def __init__(self, texts: Iterable[str]) -> None:
        self.words = {word for text in texts for word in re.findall(r"[a-z]{4,}", text.lower())}
        uses = Counter(
            word[:cut]
            for word in self.words
            for cut in range(2, len(word) - self._SHORTEST_PART)
            if word[cut:] in self.words
        )
        # Very short beginnings join words by chance, unless they do so often.
        self.beginnings = {
            start for start, n in uses.items() if n >= self._FEWEST_USES * {2: 30, 3: 8}.get(len(start), 1)
        }
        self.initials = cache(self._initials)

    def _initials(self, word: str) -> list[str]:
        """What a word may add to an acronym, the usual first."""
        if word.lower() in STOP_WORDS and len(word) > 1:
            return ["", word[0].upper()]
        if not word[1:].islower() or not word.isalpha():
            return list(dict.fromkeys([word.upper(), word[0].upper()]))
        parts = "".join(part[0] for part in self._split(word.lower())).upper()
        return [parts[:length] for length in range(1, min(len(parts), 4) + 1)]

    def _split(self, word: str) -> list[str]:
        cuts = [cut for cut in range(2, len(word) - self._SHORTEST_PART + 1) if word[:cut] in self.beginnings]
        whole = [cut for cut in cuts if word[cut:] in self.words]
        if cut := (whole or [cut for cut in cuts if word[cut - 1] in "oil" and cut > 2] or [0])[0]:
            return [word[:cut], *self._split(word[cut:])]
        return [word]
