"""What a result needs in order to be made again."""

import dataclasses
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wsd.options import Comparison
from wsd.snapshot import Snapshot


def provenance(snapshot: Snapshot, options: Comparison | None = None, **more: object) -> dict[str, Any]:
    settings = (dataclasses.asdict(options) if options else {}) | more
    return {
        "version": version("biowsd"),
        "vocabulary": snapshot.marker.name,
        "fingerprint": snapshot.summary.fingerprint,
        "options": {name: str(it) if isinstance(it, Path) else it for name, it in settings.items()},
    }
