"""Fetching a MeSH release from NLM."""

import datetime
import os
from pathlib import Path

import requests

from cypher.errors import InputError
from cypher.files import whole_file
from cypher.progress import log, progress

NLM = "https://nlmpubs.nlm.nih.gov/projects/mesh"
_TIMEOUT_SECONDS = 60


def download_mesh(folder: Path, year: int | None = None, *, supplementary: bool = False) -> list[Path]:
    """Fetch the descriptors of `year`, or of the newest release, into `folder`."""
    base = os.environ.get("WSD_MESH_URL", NLM).rstrip("/")
    this_year = datetime.date.today().year
    # Next year's release appears in the autumn, and the earlier one then moves to a folder of its own.
    years = [year] if year else [this_year + 1, this_year, this_year - 1]
    by_hand = "Download the descriptor file yourself and run `wsd load mesh FILE`."
    try:
        for release in years:
            for place in ("MESH_FILES", release):
                paths = [folder / f"{kind}{release}.gz" for kind in ("desc", "supp")[: 1 + supplementary]]
                if all(_fetch(f"{base}/{place}/xmlmesh/{path.name}", path) for path in paths):
                    return paths
    except requests.RequestException as error:
        raise InputError(f"Cannot download MeSH from {base} ({type(error).__name__}). {by_hand}") from error
    raise InputError(f"{base} has no MeSH release for {year or this_year}. {by_hand}")


def _fetch(url: str, path: Path) -> bool:
    with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        # NLM may answer a missing file with a page of its own and status 200.
        if response.status_code in (403, 404) or "html" in response.headers.get("Content-Type", ""):
            return False
        response.raise_for_status()
        log.info("Downloading %s", url)
        size = int(response.headers.get("Content-Length", 0)) or None
        with whole_file(path) as file, progress(path.name, size) as advance:
            for chunk in response.iter_content(2**16):
                advance(file.write(chunk))
    return True
