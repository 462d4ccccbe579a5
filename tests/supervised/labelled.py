"""Model-labelled sentences, in which the vocabulary knows none of the telling words."""

import json

ILLNESS, WEATHER = "D003139", "D003080"
_SUBJECTS = {
    ILLNESS: "The toddler kept her cold, with tissues and lozenges, {}.",
    WEATHER: "The pipes burst in bitter cold, under icicles and sleet, {}.",
    None: "The detective reopened a cold case, with a witness and an alibi, {}.",
}
_ENDINGS = ("on Monday", "last year", "at home", "in Oslo")
EXAMPLES = [(text.format(ending), sense) for sense, text in _SUBJECTS.items() for ending in _ENDINGS]
NEW = [
    ("Lozenges eased the toddler and her cold.", ILLNESS),
    ("Sleet came with bitter cold that burst the pipes.", WEATHER),
    ("A witness gave the detective an alibi in the cold case.", None),
]


def write_examples(path, examples, word="cold"):
    lines = (
        {"text": text, "start": text.index(word), "end": text.index(word) + len(word), "concept": sense}
        for text, sense in examples
    )
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def answers(vocabulary, model, examples=NEW, **options):
    results = vocabulary.disambiguate_all([text for text, _ in examples], "cold", model=model, **options)
    return [(result.document.text, result.mentions[0].concept) for result in results]
