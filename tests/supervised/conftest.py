import pytest

import wsd
from tests.supervised.labelled import EXAMPLES, write_examples


@pytest.fixture
def trained(sample_home, tmp_path):
    """Trains on examples or on a file, and gives the model's path."""

    def train(examples=EXAMPLES, **options):
        path = write_examples(tmp_path / "examples.jsonl", examples) if isinstance(examples, list) else examples
        wsd.train(path, output=tmp_path / "model", home=sample_home, **options)
        return tmp_path / "model"

    return train
