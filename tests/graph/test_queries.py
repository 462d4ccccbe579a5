import json
import re
from pathlib import Path

import pytest

import wsd
from cypher.library import library
from loader.mesh.records import Record, mesh_tables
from tests.support import TINY, refusal, run_wsd
from wsd.loading.generation import load_tables
from wsd.measures import MEASURES

AWKWARD = ["'}) DETACH DELETE c //", 'cold" OR "snow', "snow*", "name:snow~ AND (", "\\", "", "  ", "+ - && ||"]


def rows(vocabulary, *arguments, columns="concept", **named):
    return vocabulary.query(*arguments, **named)[columns].to_numpy().tolist()


def load_with(home, *extra):
    records = [Record(id, name, terms, definition, trees) for id, name, trees, terms, definition in TINY]
    load_tables(lambda: mesh_tables("MeSH", [*records, *extra], []), home)
    return wsd.Vocabulary(engine="cypher")


def test_hierarchy_queries(tiny):
    assert rows(tiny, "ancestors", "flu", columns=["concept", "steps"]) == [["D2", 1], ["D1", 2], ["C", 3], ["ROOT", 4]]
    assert rows(tiny, "descendants", "Infections") == ["D2", "D3", "D4", "D6"]
    assert rows(tiny, "siblings", concept="Pneumonia") == ["D3", "D4"]
    assert rows(tiny, "depth", "D6", columns=["min_depth", "max_depth", "subsumers"]) == [[4, 5, 6]]
    assert rows(tiny, "shortest-path", "D2", "D5") == ["D2", "D1", "C", "D5"]
    assert rows(tiny, "shortest_path", "D2", "D2") == ["D2"]
    assert rows(tiny, "lcs", "D3", "D6") == ["D2"] * 3
    assert rows(tiny, "ic-profile", "D1", columns=["depth", "concepts"]) == [[3, 1], [4, 1], [5, 3]]
    assert rows(tiny, "ambiguous-terms", columns=["term", "concepts"]) == [["cold", ["D3", "D8"]]]


def test_similarity_in_plain_cypher_equals_the_measures(tiny):
    for pair in [("D3", "D6"), ("D3", "D9"), ("D4", "D4"), ("D1", "D6"), ("ROOT", "ROOT")]:
        expected = {name: tiny.similarity(*pair, name, ic="seco") for name in MEASURES}
        assert tiny.query("similarity", *pair, ic="seco").iloc[0].to_dict() == pytest.approx(expected)


def test_under_goes_by_tree_number(home):
    # Pneumonia is in both trees, and this child of it in one only.
    with load_with(home, Record("D10", "Aspiration Pneumonia", tree_numbers=["C02.1.1"])) as vocabulary:
        assert "D10" not in rows(vocabulary, "descendants", "D1")
        assert "D10" in rows(vocabulary, "descendants", "D1", any_edges=True)
        assert rows(vocabulary, "ancestors", "D10") == ["D6", "D5", "C", "ROOT"]


def test_drugs_by_action_and_broken_cycles(home):
    extra = [
        Record("D20", "Analgesics", tree_numbers=["D01"]),
        Record("D21", "Opioids", tree_numbers=["D01.1"]),
        Record("D22", "Morphine", tree_numbers=["D02"], actions=["D21"]),
        Record("D30", "Hen", tree_numbers=["B01", "B01.1.1"]),
        Record("D31", "Egg", tree_numbers=["B01.1"]),
    ]
    with load_with(home, *extra) as vocabulary:
        assert rows(vocabulary, "drugs-by-action", "Analgesics", columns=["name", "actions"]) == [
            ["Morphine", ["Opioids"]]
        ]
        assert rows(vocabulary, "broken-cycles", columns=["child", "parent"]) == [["D30", "D31"]]


def test_search_takes_text_as_text(tiny):
    assert rows(tiny, "search", "COLD common") == ["D3"]
    assert rows(tiny, "search", "diseases", limit=1) in (["D2"], ["D5"])
    assert [rows(tiny, "search", text) for text in AWKWARD] == [[], [], ["D9"], [], [], [], [], []]
    assert len(tiny.query("MATCH (c:Concept) RETURN c")) == 12


@pytest.mark.parametrize(
    "statement",
    [
        "MATCH (c:Concept) DETACH DELETE c",
        "MATCH (c:Concept) CALL (c) { SET c.name = 'x' } IN TRANSACTIONS",
        "PROFILE MATCH (c:Concept) SET c.name = 'x'",
        "DROP INDEX wsd_terms",
        "CREATE USER other SET PASSWORD 'long enough'",
        "CALL db.createLabel('Other')",
    ],
)
def test_own_queries_only_read_by_default(statement, tiny):
    before = tiny.graph.bookmark()
    with pytest.raises(wsd.QueryError, match="--write"):
        tiny.query(statement)
    assert tiny.graph.bookmark() == before


def test_the_command(tiny):
    statement = "RETURN $text AS text, $n + 1 AS n, date('2020-01-02') AS day"
    done = run_wsd("query", statement, "text==SUM(A1)", "n=2", "--format", "csv")
    assert done.stdout == "text,n,day\n'=SUM(A1),3,2020-01-02\n"
    assert json.loads(run_wsd("query", "siblings", "Snow", "--format", "json").stdout)[0]["name"] == "Cold Temperature"
    assert "properties set: 1" in run_wsd("query", "--write", "MATCH (c:Concept {id: 'D9'}) SET c.note = 1").stderr
    assert "Did you mean ancestors" in refusal("query", "ancestor", "D3")
    assert "takes first, second" in refusal("query", "lcs", "D3")
    assert "Invalid input" in refusal("query", "MATCH (c RETURN c")
    slow = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN count(a + b)"
    assert "--timeout" in refusal("query", slow, "--timeout", "0.5")


def test_each_query_declares_its_parameters_and_is_documented_and_tested():
    root = Path(__file__).parents[2]
    manual = (root / "docs/queries.md").read_text()
    tests = "".join(path.read_text() for path in (root / "tests").rglob("test_*.py"))
    for query in library().values():
        assert {parameter.name for parameter in query.parameters} == set(re.findall(r"\$(\w+)", query.cypher))
        assert f"`{query.name}`" in manual
        assert f'"{query.name}"' in tests


def test_no_query_that_starts_from_a_concept_or_word_scans(tiny):
    def scanned(plan):
        own = [plan["args"]["Details"]] if "Scan" in plan["operatorType"] else []
        return own + [details for child in plan.get("children", []) for details in scanned(child)]

    tiny.collections.save("notes", [tiny.disambiguate("Snow and flu.")])
    starting = [query for query in library().values() if query.parameters and query.parameters[0].default is None]
    # No range index serves the members of a list, so this one reads concepts until it has enough.
    starting.remove(library()["by-semantic-type"])
    assert len(starting) > 10
    with tiny.graph.session() as session:
        for query in starting:
            plan = session.run(f"EXPLAIN {query.cypher}").consume().plan
            assert set(scanned(plan)) <= {"v:WsdVocabulary"}, query.name
