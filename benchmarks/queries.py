"""The library's queries, warm, on all of MeSH."""

from functools import partial
from itertools import islice
from pathlib import Path

import wsd
from benchmarks.measuring import median_seconds, report
from cypher.library import library
from wsd.evaluation.msh_wsd import read_msh_wsd

SAVED_ABSTRACTS = 2_000
ARGUMENTS = {"concept": "Neoplasms", "first": "Asthma", "second": "Skin Neoplasms", "text": "cancer", "word": "cells"}


def queries(data: Path, home: Path) -> None:
    texts = (instance.document.text for instance in read_msh_wsd(data / "msh-wsd"))
    with wsd.Vocabulary(home) as vocabulary:
        vocabulary.collections.save(
            "abstracts", vocabulary.disambiguate_all(islice(texts, 0, 18 * SAVED_ABSTRACTS, 18))
        )
        for query in library().values():
            if query.name == "by-semantic-type" and not vocabulary.snapshot.summary.types_in_use:
                continue
            given = {it.name: ARGUMENTS[it.name] for it in query.parameters if it.default is None}
            if query.name == "drugs-by-action":
                given = {"concept": "Central Nervous System Agents"}
            taken = median_seconds(partial(vocabulary.query, query.name, **given))
            report(f"`{query.name}` {', '.join(given.values())}", f"{taken * 1000:,.0f} ms")
