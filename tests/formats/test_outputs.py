import csv
import gzip
import io
import json

import pandas as pd
import pytest
from lxml import etree

from cypher.errors import InputError
from tests.formats.samples import ABSTRACT, FILES, OTHER_TITLE, TITLE, write
from tests.support import json_lines
from wsd.formats.contexts import unmarked
from wsd.formats.inputs import read_documents
from wsd.formats.pubtator import parse_pubtator

INPUTS = ["pubmed.xml", "export.ris", "corpus.pubtator", "bioc.xml", "plain.jsonl", "commas.csv"]
AWKWARD = json.dumps({"id": "a|b\t<", "text": "<a>\r\n\x0b😷 common\ncold &\u2028\tasthma"})


def rows(content, delimiter=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.fixture(params=[*INPUTS, "awkward.jsonl"])
def path(request, tmp_path):
    return write(tmp_path, request.param, FILES.get(request.param, AWKWARD))


@pytest.fixture
def found(path, sample):
    results = sample.disambiguate_all(read_documents([path]))
    mentions = [(it.text.split(), it.concept) for result in results for it in result.mentions if it.concept]
    assert len(mentions) >= 2
    return mentions


def test_pubtator_offsets_count_in_its_own_text(path, found, disambiguate):
    articles = map(parse_pubtator, disambiguate(path, to="out.pubtator").decode().split("\n\n")[:-1])
    assert [(each.text[it.start : it.end].split(), it.concept) for each in articles for it in each.annotations] == found


def test_bioc_offsets_count_from_their_passage(path, found, disambiguate, tmp_path):
    marked = []
    for annotation in etree.fromstring(disambiguate(path, to="out.xml")).iter("annotation"):
        holder, location = annotation.getparent(), annotation.find("location")
        start = int(location.get("offset")) - int(holder.findtext("offset"))
        text = holder.findtext("text")[start : start + int(location.get("length"))]
        assert text == annotation.findtext("text")
        marked.append((text.split(), annotation.findtext("infon[@key='identifier']")))
    assert marked == found
    passages = [it for each in json.loads(disambiguate(path, to="out.json"))["documents"] for it in each["passages"]]
    assert found == [
        (holder["text"][at["offset"] - holder["offset"] :][: at["length"]].split(), it["infons"]["identifier"])
        for passage in passages
        for holder in (passage, *passage["sentences"])
        for it in holder["annotations"]
        for at in it["locations"]
    ]
    from_xml, from_json = (
        [it.sections for it in read_documents([tmp_path / name])] for name in ("out.xml", "out.json")
    )
    assert from_xml == from_json


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("pubmed.xml", {"11": f"{TITLE} {ABSTRACT}", "12": OTHER_TITLE}),
        ("bioc.json", {"11": TITLE.ljust(100) + ABSTRACT, "12": " " * 7 + OTHER_TITLE}),
    ],
)
def test_rows_and_lines_have_the_inputs_own_offsets(name, texts, disambiguate, tmp_path):
    path = write(tmp_path, name)
    lines = [it | {"id": line["id"]} for line in json_lines(disambiguate(path).decode()) for it in line["mentions"]]
    disambiguate(path, to="out.parquet")
    parquet = pd.read_parquet(tmp_path / "out.parquet").to_dict("records")
    for mentions in (lines, parquet, rows(disambiguate(path, to="out.tsv"), "\t")):
        assert [texts[it["id"]][int(it["start"]) : int(it["end"])] for it in mentions] == [it["text"] for it in lines]
    assert len(lines) > 3


def test_a_tables_columns_are_kept_and_offsets_count_in_a_cell(disambiguate, tmp_path):
    content = disambiguate(write(tmp_path, "commas.csv"), write(tmp_path, "export.ris"), to="out.csv")
    assert content.startswith(
        b"\xef\xbb\xbfid,field,start,end,text,concept,name,confidence,reason,context,proposed,PMID,input_Name"
    )
    table = rows(content)
    assert {it["field"] for it in table} == {"Title", "Abstract", "title", "abstract"}
    assert (table[0]["input_Name"], table[0]["authors"], table[-1]["PMID"]) == ("'=A1", "", "")
    for it in table:
        text, start, end = unmarked(it["context"])
        assert it[it["field"]][int(it["start"]) : int(it["end"])] == text[start:end] == it["text"]


def test_a_long_cell_is_written_once_and_any_cell_survives(disambiguate, tmp_path):
    long = "Asthma. " * 1000
    path = write(tmp_path, "a.csv", f'id,text,remark\n"1\n2",{long.strip()},"a\t""b""\nc"\n3,Asthma,\n')
    table = rows(disambiguate(path, to="out.tsv"), "\t")
    assert [it["input_text"] for it in table] == [long.strip(), *[""] * 999, "Asthma"]
    assert [(it["id"], it["remark"]) for it in table] == [*[("1\n2", 'a\t"b"\nc')] * 1000, ("3", "")]
    disambiguate(path, write(tmp_path, "b.txt", "Asthma"), to="out.parquet")
    texts = pd.read_parquet(tmp_path / "out.parquet")["input_text"]
    assert list(texts.fillna("none")) == [*[long.strip()] * 1000, "Asthma", "none"]


def test_no_term_runs_from_one_column_into_the_next(disambiguate, tmp_path):
    path = write(tmp_path, "a.csv", "title,abstract\nThe common,cold\n,\nNothing,\n")
    table = rows(disambiguate(path, "--target", "common cold", "--per", "document", to="out.csv"))
    assert [(it["id"], it["verdict"], it["title"]) for it in table] == [
        ("1", "absent", "The common"),
        ("2", "absent", "Nothing"),
    ]


def test_ris_keeps_its_records_and_gains_keywords(disambiguate, tmp_path):
    content = disambiguate(write(tmp_path, "export.ris"), "--target", "cold", to="out.ris")
    first, second = (it.original for it in read_documents([tmp_path / "export.ris"]))
    assert content.decode().replace("\r\n", "\n") == (
        f"{first}KW  - wsd: cold = Common Cold\nER  - \n\n{second}KW  - wsd: cold = absent\nER  - \n\n"
    )
    assert disambiguate(tmp_path / "out.ris", "--target", "cold", to="again.ris") == content


@pytest.mark.parametrize("ending", ["csv", "parquet", "json", "xml", "txt"])
def test_no_documents_give_a_valid_empty_file(ending, disambiguate, tmp_path):
    content = io.BytesIO(disambiguate(write(tmp_path, "a.jsonl", ""), to=f"out.{ending}"))
    reader = {
        "parquet": pd.read_parquet,
        "json": lambda it: json.load(it)["documents"],
        "xml": lambda it: etree.parse(it).findall("document"),
    }
    assert len(reader.get(ending, pd.read_csv)(content)) == 0


def test_the_ending_may_ask_for_gzip_but_not_for_a_workbook(disambiguate, tmp_path):
    path = write(tmp_path, "pubmed.nbib")
    assert gzip.decompress(disambiguate(path, to="out.jsonl.gz")) == disambiguate(path)
    with pytest.raises(InputError, match=r"\.csv"):
        disambiguate(path, to="out.xlsx")


def test_a_frame_keeps_its_index_columns_and_types(sample):
    columns = {"PMID": [11, 12, 13], "name": ["a", "b", "c"], "Title": [TITLE, None, "x"], "Abstract": [ABSTRACT] * 3}
    frame = pd.DataFrame(columns, index=["p", "q", "q"]).assign(day=pd.Timestamp("2020-01-02"))
    found = sample.disambiguate_frame(frame, "cold")
    assert list(found.index) == ["p", "p", "q", "q"]
    assert list(zip(found["id"], found["input_name"], strict=True)) == [(11, "a"), (11, "a"), (12, "b"), (13, "c")]
    assert [it[it["field"]][it["start"] : it["end"]] for it in found.to_dict("records")] == ["cold"] * 4
    assert found["day"].dtype == frame["day"].dtype
    verdicts = sample.disambiguate_frame(frame[["Title"]], "cold", text_columns="title", per="document")
    assert (list(verdicts["id"]), list(verdicts["mentions"])) == (["p", "q", "q"], [1, 0, 0])
    assert list(sample.disambiguate_frame(frame[:0]).columns) == list(found.columns)
    with pytest.raises(InputError, match="text_columns"):
        sample.disambiguate_frame(frame[["PMID"]])
    with pytest.raises(InputError, match="disambiguate_frame"):
        list(sample.disambiguate_all(frame))
