"""Each page's shell commands and Python statements, run in order on MeSH 2014, among the files that they name."""

import ast
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.docs.named_files import write_named_files
from wsd.cli import wsd

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^ *```(sh|python)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if FENCE.search(page.read_text("utf-8"))
]

# Of a `wsd` command that is listed here, only the options' names are checked.
CANNOT_RUN = {
    r"wsd[ .](load|refresh)": "downloads, or replaces the vocabulary that the tests share",
    r"^wsd server fetch|--encoder": "downloads Neo4j and Java, or a model",
    r"^wsd explore(?! --export)": "opens a browser, as tests/browser does",
    r"^(uv|pip) ": "installs or tests the project, as .ci/run does",
    r"^(docker|ssh|dask|export NEO4J_)|--scheduler": "needs Docker, another machine or a server of the user's",
}


def cannot_run(example):
    return any(re.search(pattern, example) for pattern in CANNOT_RUN)


def run_shell(block):
    for command in map(str.strip, block.replace("\\\n", " ").splitlines()):
        words = shlex.split(command, comments=True)
        if not words or (cannot_run(command) and words[0] != "wsd"):
            continue
        assert re.match(r"(z?cat \S+ \| )?wsd ", command), f"Add to CANNOT_RUN, or run it here: {command}"
        if cannot_run(command) or not ({"|", ">", "<"} & set(words) or "*" in command):
            done = CliRunner().invoke(wsd, words[1:] + ["--help"] * cannot_run(command))
            assert done.exit_code == 0, f"{command}\n{done.exception!r}\n{done.stderr}"
        else:
            done = subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True)
            assert done.returncode == 0, f"{command}\n{done.stderr}"


def run_python(block, names):
    """A string in a comment after an expression is its value."""
    for statement in ast.parse(block).body:
        source = ast.unparse(statement)
        if cannot_run(source):
            continue
        if shown := re.search(r"  # ('.*')$", block.splitlines()[statement.end_lineno - 1]):
            assert repr(eval(source, names)) == shown[1], source
        else:
            exec(source, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, mesh_home, data, tmp_path, monkeypatch):
    write_named_files(tmp_path, data)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WSD_HOME", str(mesh_home.folder))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "__main__"}
    for language, block in FENCE.findall(page.read_text("utf-8")):
        if language == "sh":
            run_shell(block)
        else:
            run_python(block, names)


@pytest.mark.parametrize("block", ["wsd lookup xyzzy", "wsd load mesh --yeer 2024", "cat absent | wsd status", "ls"])
def test_a_wrong_example_fails(block, monkeypatch, sample_home):
    monkeypatch.setenv("WSD_HOME", str(sample_home.folder))
    with pytest.raises(AssertionError):
        run_shell(block)
