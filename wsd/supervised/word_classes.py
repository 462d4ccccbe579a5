"""Coarse parts of speech, from closed word lists, endings and the word before. No tagger need be installed."""

import numpy as np

from wsd.arrays import Bools, Ints
from wsd.text.tokens import Tokens
from wsd.text.words import ACRONYM, NUMBER, ONE_LETTER, STOP, describe_words

NOUN, PLURAL, ADJECTIVE, VERB, PARTICIPLE, GERUND, ADVERB, NUMERAL, NAME = range(9)
DETERMINER, PREPOSITION, CONJUNCTION, AUXILIARY, PRONOUN, PARTICLE = range(9, 15)

_CLOSED = {
    DETERMINER: "a an the this that these those each every some any all both no its their his her our my your",
    PREPOSITION: "of in on at by for with from to into during after before between among under over through against "
    "without within per versus via than as following",
    CONJUNCTION: "and or but nor whereas while although because if whether",
    AUXILIARY: "is are was were be been being has have had do does did can could may might must should will would",
    PRONOUN: "we they he she it i you who which",
}
_ENDINGS = {
    PLURAL: "s",
    NOUN: "ss is us",
    ADJECTIVE: "al ic ive ous ble ary ory ar ful less ant ent",
    PARTICIPLE: "ed",
    GERUND: "ing",
    ADVERB: "ly",
}


def word_classes(tokens: Tokens) -> Ints:
    classes = np.full(len(tokens.key), NOUN)
    for word_class, endings in _ENDINGS.items():
        for ending in endings.split():
            classes[_ending_in(tokens, ending)] = word_class
    classes[tokens.flags & (ACRONYM | ONE_LETTER) > 0] = NAME
    classes[tokens.flags & NUMBER > 0] = NUMERAL
    classes[tokens.flags & STOP > 0] = PARTICLE
    for word_class, words in _CLOSED.items():
        classes[np.isin(tokens.spelling, describe_words(words.split()).spelling)] = word_class
    after_subject = np.append(False, classes[:-1] == PRONOUN)
    classes[after_subject & np.isin(classes, (NOUN, PLURAL, ADJECTIVE, PARTICIPLE))] = VERB
    return classes


def _ending_in(tokens: Tokens, ending: str) -> Bools:
    found = np.flatnonzero(tokens.end - tokens.start > len(ending) + 2)
    for back, letter in enumerate(reversed(ending), 1):
        found = found[tokens.codes[tokens.end[found] - back] | 32 == ord(letter)]
    return np.bincount(found, minlength=len(tokens.end)) > 0
