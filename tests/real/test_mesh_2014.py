import json

import pandas as pd
import pytest

import wsd
from tests.support import run_wsd


@pytest.mark.parametrize("engine", ["snapshot", "cypher"])
def test_lin_equals_hesml(engine, mesh_home, data):
    oracle = pd.read_csv(data / "oracles/hesml-lin-mesh2014.tsv", sep="\t")
    with wsd.Vocabulary(mesh_home, engine=engine) as vocabulary:
        scores = vocabulary.similarities(oracle["concept1"], oracle["concept2"])
    assert len(scores) == 3000
    assert scores == pytest.approx(oracle["lin_sanchez"].tolist(), abs=1e-9)


def test_senserelate_beats_the_paper_on_msh_wsd(mesh_home, data):
    options = ("--method", "senserelate", "--measure", "lin", "--ic", "sanchez", "--window", "70", "--weight")
    done = run_wsd("evaluate", "msh-wsd", data / "msh-wsd", *options, "--format", "json", home=mesh_home)
    report = json.loads(done.stdout)
    assert (report["instances"], len(report["words"]), round(report["majority"], 4)) == (37_888, 203, 0.5448)
    assert report["accuracy"] >= 0.78
