import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cypher.errors import InputError
from wsd.formats import pairs

CLEAN = [("asthma", "Influenza, Human"), ("D003139", "Sjögren's Syndrome"), ("NA", "asthma")] * 15
TSV = "".join(f"{first}\t{second}\n" for first, second in CLEAN)
CSV = "".join(f'{first},"{second}"\n' for first, second in CLEAN)
REGULAR = {
    "tabs": TSV,
    "quoted": CSV,
    "Excel": "\ufeffConcept 1;Concept 2\r\n" + TSV.replace("\t", ";").replace("\n", "\r\n") + "\r\n",
    "byte order mark": "\ufeff" + TSV.rstrip(),
    "title": "My pairs\n\nterm1,term2\n" + CSV,
    "pandas": ",a,b\n" + "".join(f"{n},{line}\n" for n, line in enumerate(CSV.splitlines())),
    "more columns": TSV.replace("\n", " \t0.5\n"),
}
IRREGULAR = {
    "empty rows": CSV.replace("\nNA", "\n\n,\nNA"),
    "spaces before quotes": CSV.replace(',"', ', "'),
    "UMLS::Similarity": TSV.replace("\t", "<>"),
    "old Mac": TSV.replace("\n", "\r"),
}


def read(path, *, at_once):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pairs, "_LONG_FILE_BYTES", 0 if at_once else 10**9)
        return pairs.read_pairs(path, lambda name: name == "asthma")


def listed(read):
    return [(line, read.names[a], read.names[b]) for line, a, b in zip(read.lines, *read[1:3], strict=True)]


@pytest.mark.parametrize("name", [*REGULAR, *IRREGULAR])
def test_a_list_however_it_is_saved_gives_the_clean_pairs(name, tmp_path):
    content = (REGULAR | IRREGULAR)[name].encode()
    (tmp_path / "pairs").write_bytes(content)
    (tmp_path / "pairs.gz").write_bytes(gzip.compress(content))
    expected, long = listed(read(tmp_path / "pairs", at_once=False)), read(tmp_path / "pairs", at_once=True)
    assert [row[1:] for row in expected] == CLEAN
    assert listed(long) == listed(read(tmp_path / "pairs.gz", at_once=True)) == expected
    assert isinstance(long.lines, range) == (name in REGULAR), "only regular files are read by Arrow"


@given(st.lists(st.lists(st.sampled_from(["", " ", "a", " b ", '"c,d"', ' "e"', '"f\ng"', 'h"', "i\r"]), max_size=3)))
def test_oddities_far_down_a_long_list_are_read_as_in_a_short_one(tmp_path_factory, rows):
    def outcome(at_once):
        try:
            return listed(read(path, at_once=at_once))
        except InputError as error:
            return str(error)

    path = tmp_path_factory.getbasetemp() / "odd-pairs.csv"
    path.write_bytes((CSV + "".join(",".join(row) + "\n" for row in rows)).encode())
    assert outcome(True) == outcome(False)
