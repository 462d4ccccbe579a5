"""Both engines against the definitions, worked out by listing every path."""

import random
from functools import cache
from itertools import pairwise, product
from math import log, log2

import numpy as np
import pandas as pd
import pytest

import wsd
from cypher.queries import query
from loader.tables import RELATION_COLUMNS, ROOT, Tables
from wsd.loading.generation import load_tables
from wsd.measures import MEASURES


class BruteForce:
    def __init__(self, parents, counts):
        self.parents, self.ids = parents, sorted(parents)
        self.climbs = cache(self._climbs)
        self.above = {id: {climb[-1] for climb in self.climbs(id)} for id in parents}
        below = {id: {other for other in parents if id in self.above[other]} for id in parents}
        leaves = {id for id in parents if below[id] == {id}}
        self.depth = {id: max(map(len, self.climbs(id))) for id in parents}
        frequency = {id: sum(counts.get(other, 0) + 1 for other in below[id]) for id in parents}
        spread = {id: len(below[id] & leaves - {id}) / len(self.above[id]) for id in parents}
        self.ic = {
            "sanchez": {id: -log2((spread[id] + 1) / (len(leaves) + 1)) for id in parents},
            "seco": {id: -log2(len(below[id]) / len(parents)) for id in parents},
            "corpus": {id: -log2(frequency[id] / frequency[ROOT]) for id in parents},
        }

    def _climbs(self, id):
        return [(id,)] + [(id, *climb) for parent in self.parents[id] for climb in self.climbs(parent)]

    @cache  # noqa: B019
    def length(self, a, b):
        return min(len(x) + len(y) - 1 for x in self.climbs(a) for y in self.climbs(b) if x[-1] == y[-1])

    def score(self, measure, ic, a, b):
        common, bits, most = self.above[a] & self.above[b], self.ic[ic], max(self.depth.values())
        depth, shared = max(self.depth[id] for id in common), max(bits[id] for id in common)
        distance, length = bits[a] + bits[b] - 2 * shared, self.length(a, b)
        return {
            "path": 1 / length,
            "lch": -log(length / (2 * most)),
            "wup": 2 * depth / (self.depth[a] + self.depth[b]),
            "nam": 1 / log2(2 + (length - 1) * (most - depth)),
            "res": shared,
            "lin": 1 if a == b else 2 * shared / (bits[a] + bits[b]),
            "jcn": 1 / max(distance, 0.1),
            "garla": 1 / (1 + distance),
        }[measure]


def load_random_graph(seed, home, tmp_path):
    chance = random.Random(seed)
    ids = [f"N{number}" for number in chance.sample(range(100), 22)]
    parents = {ROOT: []}
    for id in ids:
        parents[id] = chance.sample(list(parents), min(len(parents), chance.choice([1, 1, 2, 3])))
    concepts = pd.DataFrame({"id": ids, "name": ids, "terms": [[id] for id in ids]})
    edges = pd.DataFrame([(id, "PAR", parent) for id in ids for parent in parents[id]], columns=RELATION_COLUMNS)
    load_tables(lambda: Tables("random", concepts, edges, []), home)
    counts = {id: chance.randrange(50) for id in chance.sample(ids, 15)}
    (tmp_path / "counts.csv").write_text("".join(f"{id},{count}\n" for id, count in counts.items()))
    wsd.load_counts(tmp_path / "counts.csv")
    return BruteForce(parents, counts)


@pytest.mark.parametrize("seed", range(4))
def test_engines_equal_the_definitions(seed, home, tmp_path):
    truth = load_random_graph(seed, home, tmp_path)
    pairs = list(product(truth.ids, repeat=2))
    settings = [(name, ic) for name, it in MEASURES.items() for ic in (truth.ic if it.uses_ic else ["sanchez"])]
    with wsd.Vocabulary(engine="cypher") as live:
        for (measure, ic), vocabulary in product(settings, (wsd.Vocabulary(), live)):
            scores = vocabulary.similarities(*zip(*pairs, strict=True), measure, ic=ic)
            assert scores == pytest.approx([truth.score(measure, ic, *pair) for pair in pairs], abs=1e-9)
            square = scores.reshape(len(truth.ids), -1)
            assert (square == square.T).all()
            assert (square <= square.diagonal()[:, None]).all()

        rows = [live.rows(side) for side in zip(*pairs, strict=True)]
        for by in ("max_depth", "ic_sanchez"):
            np.testing.assert_array_equal(
                live.engine.facts(*rows, by).lcs, wsd.Vocabulary().engine.facts(*rows, by).lcs
            )
        for (a, b), (rise, fall) in zip(pairs, live.cypher_engine.shortest_paths(*rows), strict=True):
            assert (rise[0], fall[0], rise[-1]) == (a, b, fall[-1])
            assert len(rise) + len(fall) - 1 == truth.length(a, b)
            assert all(up in truth.parents[down] for down, up in [*pairwise(rise), *pairwise(fall)])


@pytest.mark.parametrize(
    "name", ["paths/pair_facts", "paths/shortest", "export/concepts", "derive/counts", "derive/frequencies"]
)
def test_no_query_lists_every_path_or_scans_the_concepts(name, sample):
    def operators(plan):
        return [plan["operatorType"], *(found for child in plan.get("children", []) for found in operators(child))]

    with sample.graph.session(write=True) as session:
        found = operators(session.run(f"EXPLAIN {query(name)}").consume().plan)
    expansions = [operator for operator in found if operator.startswith("VarLengthExpand")]
    assert expansions
    assert all("Pruning" in operator for operator in expansions)
    assert not [operator for operator in found if "Scan" in operator]
