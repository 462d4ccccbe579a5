import pytest

from wsd.cli import wsd


@pytest.fixture
def disambiguate(sample_home, tmp_path):
    """Runs the command in this process, and gives the bytes of the file that it wrote `to`."""

    def run(*arguments, to="out.jsonl"):
        output = ["-o", tmp_path / to] if to else []
        command = ["--home", sample_home.folder, "disambiguate", *arguments, *output]
        wsd(list(map(str, command)), standalone_mode=False)
        return (tmp_path / to).read_bytes() if to else None

    return run
