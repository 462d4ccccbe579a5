import gzip
import io
import shutil
import zipfile
from pathlib import Path

import pytest

import wsd
from loader.hierarchy import tidy
from loader.umls import read_umls
from loader.umls.selection import Choice, Selection, read_config
from tests.support import run_wsd
from wsd.status import status


def atom(cui, text, source="MSH", *, status="P", language="ENG", suppress="N", kind="ET", code=""):
    return f"C000000{cui}|{language}|{status}|L1|PF|S1|Y|A1||||{source}|{kind}|{code}|{text}|0|{suppress}||\n"


def relation(first, name, second, label="", source="MSH", suppress="N"):
    return f"C000000{first}|A1|AUI|{name}|C000000{second}|A2|AUI|{label}|R1||{source}|{source}|||{suppress}||\n"


FILES = {
    "MRCONSO.RRF": atom(1, "MeSH", "SRC")
    + atom(2, "NA", status="S")
    + atom(2, "Sodium", kind="MH", code="D012964")
    + atom(2, "Sodio", language="SPA")
    + "".join(atom(2, f"Hidden {flag}", suppress=flag) for flag in "OEY")
    + atom(3, '5" nail')
    + atom(3, '"spike', "NCI", status="S")
    + atom(4, "Hyponatremia", "NCI"),
    "MRREL.RRF": relation(2, "PAR", 1, "inverse_isa")
    + relation(1, "CHD", 2, "isa")
    + relation(1, "CHD", 3, "isa")  # with no inverse row
    + relation(1, "PAR", 3)  # a cycle through the top
    + relation(4, "PAR", 2, source="NCI")
    + relation(4, "RO", 2, "may_treat", "NCI")
    + relation(2, "RO", 4, "may_be_treated_by", "NCI")
    + relation(3, "RB", 2)
    + relation(2, "RN", 3)
    + relation(3, "SIB", 2, suppress="O")
    + relation(3, "RO", 9),
    "MRDEF.RRF": "C0000002|A1|AT1||NCI|null|N||\nC0000002|A1|AT2||MSH|A metal.|N||\n",
    "MRSTY.RRF": "C0000002|T196|A1.4|Element|AT1||\nC0000004|T047|B2.2|Disease or Syndrome|AT2||\n",
    "MRCUI.RRF": "C0000008|2020AA|SY|||C0000002|Y|\nC0000007|2020AA|RO|||C0000002|Y|\nC0000006|2020AA|DEL|||||\n",
    "SRDEF": "STY|T046|Pathologic Function|B2|A fault.||||patf||\n"
    "STY|T047|Disease or Syndrome|B2.2|An illness.||||dsyn||\n",
    "SemGroups.txt": "DISO|Disorders|T047|Disease or Syndrome\n",
}


@pytest.fixture
def release(tmp_path):
    (tmp_path / "META").mkdir()
    for name, content in FILES.items():
        (tmp_path / "META" / name).write_text(content)
    return tmp_path / "META"


def edges(path, selection=Selection()):  # noqa: B008
    tables = read_umls(path, selection)
    tidy(tables)
    rows = tables.relations[["source", "type", "target", "label"]].itertuples(index=False)
    return sorted(" ".join(row).replace("C000000", "").strip() for row in rows)


def test_each_inverse_pair_is_one_edge(release):
    assert edges(release) == [
        "1 BROKEN_PAR 3",
        "1 PAR ROOT",
        "2 PAR 1 inverse_isa",
        "2 RO 4 may_be_treated_by",
        "3 PAR 1 inverse_isa",
        "3 RB 2",
        "4 OTHER_PAR 2",
    ]


def test_the_hierarchy_is_chosen_apart_from_the_terms(release, tmp_path):
    (tmp_path / "config").write_text("SAB :: exclude MSH,\r\nREL :: include PAR, CHD\r\n")
    assert read_config(tmp_path / "config") == Selection(hierarchy=Choice(frozenset(["MSH"]), exclude=True))
    assert [it for it in edges(release, read_config(tmp_path / "config")) if " PAR " in it] == ["2 PAR ROOT", "4 PAR 2"]
    assert "3 PAR 2" in edges(release, Selection(relations=Choice.of("RB,RN")))
    assert len(read_umls(release, Selection(sources=Choice.of("MSH"))).concepts) == 3
    with pytest.raises(wsd.InputError, match=r"no source MESH.*MSH, NCI"):
        read_umls(release, Selection(hierarchy=Choice.of("mesh")))


def test_every_packing_gives_the_same_tables(release, tmp_path):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        for name, content in FILES.items():
            saved = content.replace("\n", "\r\n").encode()
            for part, piece in (("aa", saved[:37]), ("ab", saved[37:])):
                archive.writestr(f"2026AA/META/{name}.{part}.gz", gzip.compress(piece))
    with zipfile.ZipFile(tmp_path / "full.zip", "w") as archive:
        archive.writestr("2026AA-full/2026aa-1-meta.nlm", inner.getvalue())
    zipfile.ZipFile(inner).extractall(tmp_path / "split")
    for path in (tmp_path / "full.zip", tmp_path / "split"):
        assert edges(path) == edges(release)
        assert read_umls(path, Selection()).concepts.equals(read_umls(release, Selection()).concepts)


@pytest.mark.parametrize("name", ["MRCONSO.RRF", "MRREL.RRF", "MRDEF.RRF"])
def test_a_file_cut_inside_a_row_is_refused(name, release):
    (release / name).write_text(FILES[name][:-9])
    with pytest.raises(wsd.InputError, match=f"{name[:5]}.* cut short"):
        read_umls(release, Selection())


@pytest.mark.parametrize("name", ["MRCONSO.RRF", "MRREL.RRF", "MRDEF.RRF", "MRSTY.RRF", "MRCUI.RRF", "SRDEF"])
@pytest.mark.parametrize(("separator", "quote"), [("|", '"'), ("| ", ""), ("\t", ""), (",", "")])
def test_a_file_exported_in_another_form_is_refused(name, separator, quote, release):
    rows = ([quote + field + quote for field in row.split("|")] for row in FILES[name].splitlines())
    (release / name).write_text("".join(separator.join(row) + "\n" for row in rows))
    with pytest.raises(wsd.InputError, match=f"{name[:5]}.*line 1"):
        read_umls(release, Selection())


def test_an_empty_file_of_terms_is_not_blamed_on_the_languages(release):
    (release / "MRCONSO.RRF").write_text("")
    with pytest.raises(wsd.InputError, match=r"MRCONSO .* is empty"):
        read_umls(release, Selection())


def test_neither_of_two_releases_is_taken_for_the_one_meant(release, tmp_path):
    expected = edges(release)
    shutil.copytree(release, release / "older")
    assert edges(tmp_path) == expected
    shutil.copytree(release, tmp_path / "other")
    for path in (tmp_path, Path(shutil.make_archive(tmp_path / "both", "zip", tmp_path))):
        with pytest.raises(wsd.InputError, match=r"two releases, in .*META and .*other"):
            read_umls(path, Selection())


def test_a_loaded_release(release, home, cypher):
    report = run_wsd("load", "umls", release).stdout
    for line in ("3 suppressed terms", "1 terms in other languages", "1 edges to a concept", "C0000001 -> C0000003"):
        assert line in report
    with wsd.Vocabulary() as umls:
        sodium = umls["D012964"]
        assert (sodium.name, sodium.terms, sodium.definition) == ("Sodium", ("Sodium", "NA"), "A metal.")
        assert umls["C0000008"] == sodium
        assert "C0000007" not in umls
        assert umls["C0000003"].terms == ('5" nail', '"spike')
        assert umls.similarities(["Sodium"] * 2, ['5" nail', "Hyponatremia"], "path").tolist() == pytest.approx(
            [1 / 3, float("nan")], nan_ok=True
        )
        for kind in ("T046", "diso", "Disease or Syndrome"):
            found = umls.disambiguate("Sodium fell in hyponatremia.", types=[kind], abstain=False).mentions
            assert (
                [it.name for it in found] == umls.query("by-semantic-type", kind)["name"].tolist() == ["Hyponatremia"]
            )
        assert "may_be_treated_by" in umls.query("related", "Hyponatremia")["label"].tolist()
    # What the load kept from its tables is what Neo4j holds.
    cypher("CREATE (:Unrelated)")
    assert status(home).snapshot == "up to date"
