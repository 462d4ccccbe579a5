"""Spellings of one word brought to one form. Terms and text take the same route, so the form need not be a word."""

import re
import unicodedata

_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau
upsilon phi chi psi omega""".split()
_GREEK = dict(zip(map(ord, "αβγδεζηθικλμνξοπρστυφχψω"), _GREEK_NAMES, strict=True))
_UNDECOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})

_IRREGULAR = {
    "mice": "mouse", "lice": "louse", "teeth": "tooth", "feet": "foot", "geese": "goose", "men": "man",
    "women": "woman", "children": "child", "calves": "calf", "leaves": "leaf", "lenses": "lens",
    "gases": "gas", "biases": "bias", "metastases": "metastasis", "testes": "testis", "indices": "index",
    "cortices": "cortex", "matrices": "matrix", "appendices": "appendix", "nuclei": "nucleus",
    "fungi": "fungus", "stimuli": "stimulus", "thrombi": "thrombus", "emboli": "embolus", "sera": "serum",
    "media": "medium", "calculi": "calculus", "nevi": "nevus", "naevi": "nevus", "bronchi": "bronchus",
    "glomeruli": "glomerulus", "alveoli": "alveolus", "ganglia": "ganglion", "mitochondria": "mitochondrion",
    "grey": "gray", "mould": "mold", "moulds": "mold", "ageing": "aging", "aluminium": "aluminum",
    "programme": "program", "programmes": "program", "defence": "defense", "licence": "license",
}  # fmt: skip

_PLURALS = [
    (re.compile(r"(?<=..)ies$"), "y"),  # arteries
    (re.compile(r"(?<=.{5})oses$"), "osis"),  # psychoses, but not doses
    (re.compile(r"(?<=..)(ys|thes)es$"), r"\1is"),  # analyses, prostheses
    (re.compile(r"(?<=.)(ch|sh|x|ss|us)es?$"), r"\1"),  # abscesses; headache and headaches alike
    (re.compile(r"(?<=.{4})oes$"), "o"),  # mosquitoes
    (re.compile(r"(?<=...)ae$"), "a"),  # larvae
    (re.compile(r"(?<=..[^sui])s$"), ""),  # rats, but not virus, iris or gas
]
_PLURAL_ENDINGS = "s", "ae", "che", "she", "xe", "sse", "use"
_BRITISH = [
    (re.compile(r"[ao]e(?=...|[am]$)"), "e"),  # anaemia, oedema, diarrhoea
    (re.compile(r"(?<=..)our(?=$|al|ed|ing|igen|less|able)"), "or"),  # tumour, behavioural
    (re.compile(r"(?<=...[iy])s(?=e$|ed$|er$|ing$|ation)"), "z"),  # immunisation, analyser
    (re.compile(r"(?<=..[tb])re$"), "er"),  # goitre, fibre
    (re.compile(r"(?<=...el)l(?=ing$|ed$)"), ""),  # counselling
    (re.compile(r"(?<=..og)ue$"), ""),  # analogue
    (re.compile(r"sulph"), "sulf"),
    (re.compile(r"leuc(?=o|em)"), "leuk"),
]
# Most words need no rule, and one search is quicker than many.
_ANY_BRITISH = re.compile(r"[ao]e|our|[iy]s[eia]|re$|ell|gue|sulph|leuc")


def fold(word: str) -> str:
    """Lower case with no accents, and Greek letters by name: `Sjögren` is `sjogren`, `γ` is `gamma`."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word).casefold().translate(_GREEK).translate(_UNDECOMPOSED)
    return "".join(letter for letter in letters if letter.isalnum())


def singular(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    if word.endswith(_PLURAL_ENDINGS) and word != "lens":
        for ending, replacement in _PLURALS:
            changed, found = ending.subn(replacement, word)
            if found:
                return changed
    return word


def american(word: str) -> str:
    if len(word) > 4 and _ANY_BRITISH.search(word):
        for pattern, replacement in _BRITISH:
            word = pattern.sub(replacement, word)
    return word


def normal_form(folded: str) -> str:
    """`tumours` and `tumor` are one; `organ` and `organization` stay two."""
    return american(singular(folded))
