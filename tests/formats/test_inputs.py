import gzip
import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from loader import rows
from tests.formats.samples import ABSTRACT, FILES, OTHER_TITLE, TABLE, TITLE, write
from wsd.documents import MOST_CHARACTERS
from wsd.evaluation.pubtator import read_pubtator_gold
from wsd.formats import records
from wsd.formats.inputs import Reading, read_documents

EXPECTED = [("11", f"{TITLE}\n\n{ABSTRACT}"), ("12", OTHER_TITLE)]


def read(path, **how):
    return [(it.id, it.text.strip()) for it in read_documents([path], Reading(**how))]


def refusal(path, **how):
    with pytest.raises(InputError) as raised:
        read(path, **how)
    return str(raised.value)


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_documents_however_it_was_saved(name, tmp_path):
    content = FILES[name]
    assert read(write(tmp_path, name)) == EXPECTED
    assert read(write(tmp_path, "unnamed.txt", content)) == EXPECTED
    assert read(write(tmp_path, name.upper(), "\ufeff" + content.replace("\n", "\r\n").rstrip())) == EXPECTED
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content.encode()))
    assert read(tmp_path / f"{name}.gz") == EXPECTED
    (tmp_path / name).write_text(content, "utf-16")
    assert read(tmp_path / name, encoding="utf-16") == EXPECTED
    assert "--encoding" in refusal(tmp_path / name)


@pytest.mark.parametrize("name", FILES)
def test_records_do_not_depend_on_where_blocks_end(name, tmp_path, monkeypatch):
    path = write(tmp_path, name)
    whole = records.Text.blocks
    for size in (1, 7):
        monkeypatch.setattr(
            records.Text,
            "blocks",
            lambda text, size=size: (it[at : at + size] for it in whole(text) for at in range(0, len(it), size)),
        )
        assert read(path) == EXPECTED


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith("sv")])
@pytest.mark.parametrize(("above", "below"), [("```csv", "```"), ("~~~", "~~~"), ("````", "````")])
def test_a_markdown_fence_is_no_document(name, above, below, tmp_path):
    assert read(write(tmp_path, name, f"{above}\n{FILES[name]}{below}\n")) == EXPECTED
    assert read(write(tmp_path, name, f"{above}\ntext\ncold\n{below}")) == [(None, "cold")]


@pytest.mark.parametrize("name", ["export.ris", "pubmed.nbib"])
@pytest.mark.parametrize("retyped", [("\xa0", "-"), (" ", "\u2013"), ("\u202f", "\u2014"), ("\t", "\u2011"), None])
def test_retyped_tags_give_the_clean_documents(name, retyped, tmp_path):
    def retype(tag):
        return tag[0].replace(" ", retyped[0]).replace("-", retyped[1]) if retyped else tag[0].replace("  ", " ")

    clean, tags = FILES[name], re.compile(r"^[A-Z][A-Z0-9 ]{3}- ?", re.MULTILINE)
    expected = list(read_documents([write(tmp_path, name)]))
    one_at_a_time = [clean[: it.start()] + retype(it) + clean[it.end() :] for it in tags.finditer(clean)]
    for content in (tags.sub(retype, clean), *one_at_a_time):
        assert list(read_documents([write(tmp_path, "unnamed.txt", content)])) == expected


def test_a_wrapped_line_that_begins_like_a_tag_is_text(tmp_path):
    assert read(write(tmp_path, "a.nbib", "PMID- 1\nTI  - On\nSARS-CoV and\nIL-6\n")) == [("1", "On SARS-CoV and IL-6")]


def test_headings(tmp_path):
    line = write(tmp_path, "a.jsonl", '{"text": "", "headings": ["D003139"]}')
    documents = read_documents([write(tmp_path, "pubmed.xml"), write(tmp_path, "pubmed.nbib"), line])
    assert [it.headings for it in documents] == [("D003139", "Cough"), (), ("Common Cold", "Cough"), (), ("D003139",)]


def test_gold_offsets_count_in_title_and_abstract(tmp_path):
    (document, gold), _ = read_pubtator_gold(write(tmp_path, "corpus.pubtator"))
    assert [(document.text[start:end], it) for (start, end), it in gold.items()] == [("cold", "D003139")]


def test_a_workbook_is_read_from_the_sheet_that_has_the_texts(tmp_path, recwarn, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["About this export"])
    sheet = book.create_sheet()
    for row in [["My review"], [], TABLE[0], *([int(id), *rest] for id, *rest in TABLE[1:])]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED
    assert not recwarn.list
    monkeypatch.setattr(rows, "MAX_WORKBOOK_BYTES", (tmp_path / "a.xlsx").stat().st_size)
    assert "unpacks to over" in refusal(tmp_path / "a.xlsx")


def test_columns_may_be_named(tmp_path):
    path = write(tmp_path, "a.csv", 'Nr;Titel;Kurzfassung\n7;Cold;"One\nTwo"\n')
    assert "--text-column" in refusal(path)
    assert read(path, text_columns=("kurzfassung", "Titel"), id_column="nr") == [("7", "One\nTwo\n\nCold")]
    assert "'Summary'" in refusal(path, text_columns=("Summary",))
    assert "no table" in refusal(write(tmp_path, "export.ris"), text_columns=("title",))


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('text\na; b\nc; d, e\n"f ""g"""\n', ["a; b", "c; d, e", 'f "g"']),
        ('id,text\n1,"a\nb; c\nd; e\nf; g"\n', ["a\nb; c\nd; e\nf; g"]),
        ('id\ttext\n1\t"Long COVID" in "mice"\n2\t"a\n""b"" c"\n', ['"Long COVID" in "mice"', 'a\n"b" c']),
    ],
)
def test_punctuation_in_a_text_does_not_split_it(content, texts, tmp_path):
    assert [text for _, text in read(write(tmp_path, "a.csv", content))] == texts


def test_a_stray_nul_is_text_and_an_empty_export_is_pointed_out(tmp_path, caplog):
    assert read(write(tmp_path, "a.csv", "text\ncold\0\n")) == [(None, "cold\0")]
    assert read(write(tmp_path, "a.ris", "\n")) == []
    assert "a.ris holds no documents" in caplog.text


def test_folders_archives_and_lines(tmp_path):
    for name in ("in/b.txt", "in/a.txt", "in/.hidden", "in/~$a.xlsx", "in/c/d.txt"):
        write(tmp_path, name, f"{name}\n\nmore\n")
    assert [text.split()[0] for _, text in read(tmp_path / "in")] == ["in/a.txt", "in/b.txt", "in/c/d.txt"]
    path = tmp_path / "in/a.txt"
    assert read(path, format="lines") == [(f"{path}:1", "in/a.txt"), (f"{path}:3", "more")]
    with zipfile.ZipFile(tmp_path / "rayyan.zip", "w") as archive:
        archive.writestr("articles.ris", FILES["export.ris"])
    assert read(tmp_path / "rayyan.zip") == EXPECTED


@pytest.mark.parametrize(
    "prose",
    [
        "Title, abstract, and text were searched.\n",
        "Title\nA cold\tor flu.\n",
        "[1] A.",
        "Name\tA\nTitle\tDr\nText\tA cold.",
    ],
)
def test_prose_is_no_table(prose, tmp_path):
    assert [text for _, text in read(write(tmp_path, "a.txt", prose))] == [prose.strip()]


@pytest.mark.parametrize(
    ("name", "old", "new", "where"),
    [
        ("pubmed.xml", "&amp;", "&secret;", "line 5"),
        ("pubmed.xml", "</i>", "<![CDATA secret", "line 5"),
        ("pubmed.xml", "<PMID>12</PMID>", "", "line 15"),
        ("pubmed.xml", "</PubmedArticleSet>", "", "ends before"),
        ("pubmed.xml", '"pubmed.dtd"', '"pubmed.dtd" [<!ENTITY a "secret">]', "entities"),
        ("pubmed.xml", "<i>café</i>", "<i>" * 3000 + "</i>" * 3000, "nested too deeply"),
        ("pubmed.xml", "PubmedArticleSet>", "records>", "not PubMed's"),
        ("pubmed.nbib", "PMID- 12\nBTI", "TI ", "line 2"),
        ("export.ris", "winter\nER  -", "secret", "line 3"),
        ("export.ris", "TY  - JOUR\nAN", "AN", "line 3"),
        ("corpus.pubtator", "began ", "began\nsecret", "line 1"),
        ("bioc.xml", "<offset>7", "<offset>secret", "line 7"),
        ("bioc.json", '"offset": 7', '"offset": "secret"', "line 28"),
        ("bioc.json", '"offset": 7', '"offset" secret', "line 28"),
        ("array.json", "}]", "}", "cut short"),
        ("array.json", '"12"', "[" * 5000, "line 1"),
        ("plain.jsonl", '"12", "text"', '"12", "secret"', "line 2"),
        ("commas.csv", "mice.,", "mice,secret,secret", "line 3"),
        ("commas.csv", "Asthma", '"secret', "line 3"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_placed_and_its_text_is_not_quoted(name, old, new, where, tmp_path):
    message = refusal(write(tmp_path, name, FILES[name].replace(old, new)))
    assert name in message
    assert where in message
    assert "secret" not in message


@pytest.mark.parametrize("name", ["pubmed.xml", "pubmed.nbib", "export.ris", "plain.jsonl", "commas.csv"])
def test_another_encoding_is_never_guessed(name, tmp_path):
    (tmp_path / name).write_text(FILES[name].replace(" 😷", ""), "cp1252")
    assert "--encoding" in refusal(tmp_path / name)
    assert read(tmp_path / name, encoding="cp1252")[0][1].startswith("A café’s cold\n")


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.ris"])
def test_an_endless_record_is_refused(name, tmp_path):
    assert "20,000,000 characters" in refusal(write(tmp_path, name, "a" * (MOST_CHARACTERS + 1)))


_NOISE = st.one_of(
    st.binary(max_size=4), st.sampled_from([*b'< > " \n \r | \t [ ] { } , &# ER\x20\x20- \0'.split(b" ")])
)


def _zipped():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.csv"), "text\ncold\n")
    return content.getvalue()


_SOUND = {name: content.encode() for name, content in FILES.items()}
_SOUND |= {"a.zip": _zipped(), "a.ris.gz": gzip.compress(_SOUND["export.ris"], mtime=0)}


@pytest.mark.parametrize("name", _SOUND)
@settings(max_examples=60)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), _NOISE), min_size=1, max_size=4))
def test_a_damaged_file_gives_documents_or_a_message(name, edits, tmp_path_factory):
    content, path = _SOUND[name], tmp_path_factory.getbasetemp() / name
    for share, length, noise in edits:
        at = int(share * len(content))
        content = content[:at] + noise + content[at + length :]
    path.write_bytes(content)
    try:
        documents = list(read_documents([path]))
    except InputError as error:
        assert name in str(error)
        assert "sinusitis" not in str(error)
    else:
        assert all(0 <= it.start <= it.end <= len(each.text) for each in documents for it in each.sections)
