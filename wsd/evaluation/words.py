"""What kind of word each is, and which words to score."""

from collections.abc import Sequence
from pathlib import Path

from cypher.errors import InputError
from loader.rows import named_rows
from wsd.evaluation.instances import Instance


def described_words(
    instances: Sequence[Instance], table: Path | None, split: str | None
) -> tuple[list[Instance], dict[str, str]]:
    """The instances of a split, and each word's kind.

    With no table, a word that is mostly written in capitals is an abbreviation.
    """
    if table is None:
        if split:
            raise InputError("--split needs --words, a table with the columns word and split.")
        lead: dict[str, int] = dict.fromkeys((instance.word for instance in instances), 0)
        for word, document, _ in instances:
            written = document.text[document.start : document.end]
            lead[word] += 1 if written[1:] != written[1:].lower() else -1
        return list(instances), {word: "abbreviation" if count > 0 else "term" for word, count in lead.items()}
    rows = [row for _, row in named_rows(table, {"word": "word", "kind": "kind|type", "split": "split"}, ["word"])]
    wanted = {row["word"] for row in rows if row["split"] == split}
    chosen = [instance for instance in instances if not split or instance.word in wanted]
    if not chosen:
        raise InputError(f"{table} puts none of the words in the split {split!r}.")
    return chosen, {row["word"]: row["kind"] for row in rows}
