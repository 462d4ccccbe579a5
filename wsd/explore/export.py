"""Files to drop on Browser's window, made from the shipped queries so that none is written twice."""

import zipfile
from pathlib import Path

from cypher.files import whole_file
from cypher.queries import FOLDER

BROWSER = FOLDER / "browser"
# Not `decision`, whose parameters only a method can supply.
DRAWINGS = ("guide", "overview", "neighbourhood", "path")


def export(folder: Path) -> list[Path]:
    """Write the saved queries, the style sheet and the guide into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    archive = folder / "biowsd-queries.zip"
    # Browser makes a favourite of each .cypher file, named by its first comment, in a folder named as here.
    groups = {
        "biowsd drawings": [BROWSER / f"{name}.cypher" for name in DRAWINGS],
        "biowsd questions": sorted((FOLDER / "analyst").glob("*.cypher")),
    }
    with whole_file(archive) as stream, zipfile.ZipFile(stream, "w") as zipped:
        for group, files in groups.items():
            for file in files:
                zipped.writestr(f"{group}/{file.name}", file.read_bytes())
    copies = {folder / "biowsd.grass": "style.grass", folder / "biowsd-guide.cypher": "guide.cypher"}
    for path, name in copies.items():
        with whole_file(path) as stream:
            stream.write((BROWSER / name).read_bytes())
    return [archive, *copies]
