"""The table of Stevenson et al. (2008): each learner with each set of features, cross-validated on NLM-WSD."""

from collections.abc import Iterator, Sequence
from itertools import product

from wsd.engines import Engine
from wsd.evaluation.accuracy import accuracy
from wsd.evaluation.cross_validation import cross_validate
from wsd.evaluation.instances import Instance
from wsd.options import Learning
from wsd.reproduction.tables import Cell

_LEARNERS = {"vector space model": "vsm", "Naive Bayes": "nb", "SVM": "svm", "ridge (the default)": "ridge"}
_FEATURES = (("concepts",), ("linguistic",), ("linguistic", "concepts"), Learning.features)


def learners_by_features(engine: Engine, instances: Sequence[Instance]) -> Iterator[Cell]:
    for (name, learner), features in product(_LEARNERS.items(), _FEATURES):
        ours: float | str = "needs --nlm-wsd"
        if instances:
            answers = cross_validate(engine, instances, Learning(learner=learner, features=features))
            ours = accuracy(engine.snapshot, instances, answers).accuracy
        yield Cell(8, name, " + ".join(features), ours, None)
