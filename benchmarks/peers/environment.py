"""The peers' own Python environment, and the vocabulary as they are given it."""

import json
import os
import subprocess
import venv
from pathlib import Path

import numpy as np

import wsd
from benchmarks.measuring import Cost, run_program

#: The versions that `programs.py` was written for.
REQUIREMENTS = {
    "spacy": "spacy>=3.8,<4",
    "gilda": "gilda>=1.6,<2",
    "mmlite": "mmlite>=0.1.4,<0.2",
    "hpo3": "hpo3>=1.5,<2",
}
_VERSION = "import importlib.metadata, sys; print(importlib.metadata.version(sys.argv[1]))"


class Peers:
    """`environment` is made if it is absent, and gets the peers that it lacks. Indexes are built in `folder`."""

    def __init__(self, environment: Path, folder: Path, vocabulary: wsd.Vocabulary) -> None:
        self.folder, self.python = folder, environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        if not self.python.exists():
            venv.create(environment, with_pip=True)
        (folder / "concepts.json").write_text(json.dumps(_concepts(vocabulary)))

    def prepare(self, peer: str) -> str:
        """Install a peer and build its index, as `wsd load` does for biowsd. Returns its version."""
        asking = [self.python, "-c", _VERSION, peer]
        if subprocess.run(asking, capture_output=True).returncode:
            run_program([self.python, "-m", "pip", "install", "--quiet", REQUIREMENTS[peer]])
        self.run(peer)
        return run_program(asking).output.strip()

    def run(self, peer: str, *files: Path) -> Cost:
        # Gilda would otherwise make folders in the user's home, and use any models that it finds there.
        own = dict.fromkeys(("PYSTOW_HOME", "ADEFT_HOME"), str(self.folder / "resources"))
        command = [self.python, "-P", Path(__file__).with_name("programs.py"), peer, self.folder, *files]
        return run_program(command, one_core=True, environment=own)


def _concepts(vocabulary: wsd.Vocabulary) -> list[dict[str, object]]:
    ids, (offsets, above, steps) = np.array(list(vocabulary)), vocabulary.snapshot.ancestors
    table = vocabulary.snapshot.concepts
    return [
        {
            "id": id,
            "name": table.name.at(row),
            "terms": table.terms.list_at(row),
            "parents": ids[above[start:stop][steps[start:stop] == 1]].tolist(),
        }
        for row, (id, start, stop) in enumerate(zip(ids.tolist(), offsets[:-1], offsets[1:], strict=True))
    ]
