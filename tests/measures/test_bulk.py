import numpy as np
import pytest

from wsd import comparing
from wsd.options import MEASURE_NAMES


@pytest.mark.parametrize("measure", MEASURE_NAMES)
def test_a_matrix_mirrored_band_by_band_equals_its_pairs(measure, sample, monkeypatch):
    monkeypatch.setattr(comparing, "_MATRIX_CELLS_AT_ONCE", 100)
    names = [*list(sample)[::9], "xyzzy", "asthma", "asthma"]
    firsts, seconds = np.random.default_rng(0).permutation(np.indices([len(names)] * 2).reshape(2, -1).T).T
    scores = sample.similarities([names[at] for at in firsts], [names[at] for at in seconds], measure)
    assert sample.matrix(names, measure=measure)[firsts, seconds] == pytest.approx(scores, nan_ok=True)
    assert 0.5 < np.isfinite(scores).mean() < 1


def test_names_of_every_kind_resolve_together_as_they_do_alone(sample):
    names = ["asthma", "cold", " d003139 ", "", "MESH:D001249", "xyzzy", "mesh:xyzzy", "Cold Temperature", "asthma"]
    ids = list(sample)
    assert [ids[row] if row >= 0 else None for row in sample.rows(names)] == [
        *("D001249", None, "D003139", None, "D001249", None, None, "D003080", "D001249")
    ]
    assert sample.rows(names).tolist() == [sample.rows([name])[0] for name in names]
    assert len(sample.rows([])) == 0
