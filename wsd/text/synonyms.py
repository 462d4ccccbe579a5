"""Words that may replace each other in a term, such as kidney and renal."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, permutations

from wsd.text.spelling import singular

Term = tuple[str, ...]

# Everyday medical English, which a vocabulary's own terms show only in part.
_GROUPS = """
neoplasm tumor cancer carcinoma malignancy, abnormality anomaly malformation defect deformity, hemorrhage bleeding,
mental psychiatric, disease disorder illness, disorder disturbance impairment deficit dysfunction, injury damage trauma,
infarction infarct, tachycardia tachyarrhythmia, arrhythmia dysrhythmia, calculi calculus stone, pain ache,
poisoning intoxication, dependence addiction, neurologic neurological, hematologic hematological, vision visual,
hearing auditory, eye ocular, skin dermal cutaneous, heart cardiac, stomach gastric, intestinal bowel, colonic colon,
rectal rectum, esophageal esophagus, pancreatic pancreas, prostatic prostate, uterine uterus, splenic spleen,
testicular testis, tooth dental, vein venous, nerve neural neuronal, cognition cognitive, lymphatic lymph,
agent drug medication, biliary bile, kidney renal, liver hepatic, lung pulmonary, brain cerebral, muscle muscular
"""
KNOWN = {pair for words in _GROUPS.split(",") for pair in permutations(map(singular, words.split()), 2)}
# Two words are interchangeable if the terms of this many concepts differ in them alone, and that is this share of
# the uses of the rarer. It must also be commoner than their telling two concepts apart, as left and right do.
_FEWEST_SWAPS, _SHARE_OF_USES = 3, 1 / 12


def interchangeable(concepts: Sequence[set[Term]], uses: Counter[str]) -> dict[str, list[str]]:
    """Each word's replacements. `uses` counts the concepts whose terms hold each word."""
    alike = Counter(pair for terms in concepts for pair in _differences(terms))
    likely = {
        pair
        for pair, count in alike.items()
        if count >= max(_FEWEST_SWAPS, _SHARE_OF_USES * min(map(uses.__getitem__, pair)))
    }
    apart = _contrasts(concepts, _by_word(likely))
    return _by_word({pair for pair in likely if alike[pair] > 2 * apart[pair]} | KNOWN)


def _differences(terms: set[Term]) -> set[Term]:
    fillers = defaultdict(set)
    for words in terms:
        for place, word in enumerate(words) if len(words) > 1 else ():
            if len(word) > 3 and word.isalpha():
                fillers[words[:place], words[place + 1 :]].add(word)
    return {pair for words in fillers.values() for pair in combinations(sorted(words), 2)}


def _contrasts(concepts: Sequence[set[Term]], swaps: dict[str, list[str]]) -> Counter[Term]:
    """For each pair of words, how many concepts have a term that the swap turns into another concept's."""
    all_terms, apart = {words for terms in concepts for words in terms}, Counter[Term]()
    for terms in concepts:
        apart.update(
            {
                (word, other)
                for words in terms
                for place, word in enumerate(words)
                for other in swaps.get(word, ())
                if word < other and (changed := (*words[:place], other, *words[place + 1 :])) in all_terms
                if changed not in terms
            }
        )
    return apart


def _by_word(pairs: set[Term]) -> dict[str, list[str]]:
    swaps = defaultdict(list)
    for word, other in sorted({ordered for pair in pairs for ordered in permutations(pair, 2)}):
        swaps[word].append(other)
    return swaps
