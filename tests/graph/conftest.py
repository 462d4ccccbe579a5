import pytest

import wsd
from tests.support import write_mesh


@pytest.fixture
def tiny(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    with wsd.Vocabulary(engine="cypher") as vocabulary:
        yield vocabulary
