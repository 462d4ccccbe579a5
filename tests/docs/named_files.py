"""The files that the pages' examples take for granted."""

import gzip
import json
import shutil

import pandas as pd

TEXTS = [
    "Her cold began with a cough and turned into sinusitis.",
    "Repeated morphine doses produced tolerance in rats with skin cancer.",
    "MS relapsed in the cold of winter.",
]
JSON_LINES = "".join(json.dumps({"id": str(n), "text": text}) + "\n" for n, text in enumerate(TEXTS))
WRITTEN = {
    "abstracts.jsonl": JSON_LINES,
    "abstracts.jsonl.gz": JSON_LINES,
    "export.csv": "Title,Abstract\n" + "".join(f"A study,{text}\n" for text in TEXTS),
    "export.ris": "".join(f"TY  - JOUR\nTI  - A study\nAB  - {text}\nER  - \n\n" for text in TEXTS),
    "sentences.txt": "\n".join(TEXTS),
    "paper.txt": " ".join(TEXTS),
    **{f"notes/{n}.txt": text for n, text in enumerate(TEXTS)},
    "pairs.csv": "asthma,Common Cold\nmice,rats\n",
    "list.txt": "asthma\nCommon Cold\n",
}
#: From the folder of real data.
COPIED = {
    **{f"MSH_WSD/{word}_pmids_tagged.arff": f"msh-wsd/{word}_pmids_tagged.arff" for word in ("Cold", "DE")},
    **dict.fromkeys(("pubmed26n0001.xml.gz", "baseline/1.xml.gz"), "native/pubmed-xml/medline16n0902.xml.gz"),
    "words.tsv": "msh-wsd-extras/words.tsv",
    "UMNSRS_similarity.csv": "pairs/mesh/UMNSRS_similarity.csv",
}


def write_named_files(folder, data):
    for name in (*WRITTEN, *COPIED):
        (folder / name).parent.mkdir(exist_ok=True)
    for name, text in WRITTEN.items():
        (folder / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    pd.read_csv(folder / "export.csv").to_excel(folder / "export.xlsx", index=False)
    for name, source in COPIED.items():
        shutil.copy(data / source, folder / name)
