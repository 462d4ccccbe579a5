"""The figures that McInnes and Pedersen (2013) report."""

WINDOWS = (2, 5, 10, 25, 50, 70)
#: Each column of Tables 1 and 4: its measure and its information content.
COLUMNS = {
    **{name: (name, "sanchez") for name in ("path", "lch", "wup", "nam")},
    **{
        f"{name} ({kind})": (name, ic)
        for kind, ic in (("corpus", "corpus"), ("taxonomy", "sanchez"))
        for name in ("res", "jcn", "lin")
    },
    **{name: (name, "sanchez") for name in ("lesk", "vector")},
}


def _rows(text: str) -> list[list[float]]:
    return [[float(cell) for cell in line.split()] for line in text.strip().splitlines()]


#: A row for each window.
UNWEIGHTED = _rows("""
    .63 .63 .64 .63 .64 .65 .65 .65 .65 .64 .67 .68
    .66 .66 .67 .66 .68 .69 .69 .68 .68 .68 .68 .68
    .68 .68 .69 .69 .70 .71 .71 .70 .70 .70 .68 .67
    .71 .69 .71 .71 .73 .73 .74 .73 .73 .73 .66 .65
    .71 .69 .70 .71 .73 .74 .74 .73 .73 .73 .66 .65
    .71 .69 .70 .72 .73 .74 .74 .73 .73 .73 .66 .65
""")
WEIGHTED = _rows("""
    .63 .63 .64 .63 .64 .65 .65 .64 .64 .64 .67 .68
    .66 .66 .67 .66 .68 .69 .69 .68 .68 .68 .69 .69
    .69 .68 .69 .69 .71 .71 .72 .70 .71 .71 .69 .70
    .71 .70 .71 .71 .73 .74 .74 .73 .74 .73 .69 .70
    .72 .70 .71 .71 .74 .74 .75 .74 .75 .74 .69 .70
    .73 .70 .72 .73 .75 .75 .75 .75 .75 .75 .69 .70
""")
#: Table 2: the majority baseline, then each column, against the columns after it.
P_VALUES = _rows("""
    0 0 0 0 0 0 0 0 0 0 0 0
    .35 .99 .78 .12 .06 .03 .03 .08 .03 .0008 0
    .45 .25 .02 .007 .002 .01 .005 .005 .01 0
    .69 .11 .05 .02 .16 .09 .11 .001 0
    .23 .11 .05 .14 .08 .08 .0002 0
    .71 .51 .77 .79 .94 0 0
    .75 .52 .94 .67 0 0
    .34 .71 .46 0 0
    .57 .82 0 0
    .73 0 0
    0 0
    .23
""")
#: Table 3, with a column that stands for each family of measures.
FAMILIES = {"path-based": "path", "corpus IC": "lin (corpus)", "taxonomy IC": "lin (taxonomy)", "relatedness": "lesk"}
SCORES_A_WINDOW = _rows("""
    .82 .79 .83 2.37
    1.97 1.85 1.97 6.28
    3.71 3.47 3.72 12.34
    8.12 7.57 8.13 28.11
    13.61 12.63 13.61 45.47
    16.78 15.56 16.78 63.14
""")
#: Table 5: a figure for each window.
VECTOR_SOURCES = {
    "NLM Medline bigrams": [0.68, 0.69, 0.69, 0.69, 0.69, 0.69],
    "UMLS MRCOC": [0.68, 0.67, 0.64, 0.63, 0.63, 0.63],
    "MSH-WSD bigrams": [0.68, 0.69, 0.70, 0.70, 0.70, 0.70],
}
#: Table 6. Its other row is the last of Table 4.
GARLA_AND_BRANDT = {"path": 0.77, "lch": 0.70, "wup": 0.72, "jcn (taxonomy)": 0.81, "lin (taxonomy)": 0.76}
#: Table 7: MRD, 2-MRD and SenseRelate.
BY_KIND = {
    "abbreviation": (0.87, 0.85, 0.83),
    "term": (0.72, 0.68, 0.67),
    "both": (0.88, 0.94, 0.77),
    "all": (0.81, 0.78, 0.75),
}
