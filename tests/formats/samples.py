"""The same two citations in every format that is read."""

import json

TITLE, ABSTRACT = "A café’s cold 😷", "AIM: Her cold began with a cough & turned into sinusitis."
OTHER_TITLE = "Asthma in mice."

PUBMED_XML = f"""<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<!-- <MedlineCitation><PMID>9</PMID></MedlineCitation> -->
<PubmedArticle><MedlineCitation Status="MEDLINE"><PMID Version="1">11</PMID><Article>
<ArticleTitle>A <i>café</i>’s cold 😷</ArticleTitle><Abstract>
<AbstractText Label="AIM">Her <mml:mi>cold</mml:mi> began with a
  cough &amp; turned</AbstractText><AbstractText Label="UNLABELLED">into sinusitis.</AbstractText>
<CopyrightInformation>Copyright.</CopyrightInformation></Abstract></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>8</PMID></CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList><MeshHeading><DescriptorName UI="D003139">Common Cold</DescriptorName>
<QualifierName UI="Q000150">complications</QualifierName></MeshHeading>
<MeshHeading><DescriptorName>Cough</DescriptorName></MeshHeading></MeshHeadingList>
</MedlineCitation></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>{OTHER_TITLE}</BookTitle></Book>
</BookDocument></PubmedBookArticle>
<DeleteCitation><PMID>13</PMID></DeleteCitation>
</PubmedArticleSet>
"""
MEDLINE = f"""
PMID- 11
TI  - {TITLE}
AB  - AIM: Her cold began with a cough &
      turned into sinusitis.
AU  - Author A
MH  - *Common
      Cold/complications
MH  - Cough/*etiology

PMID- 12
BTI - {OTHER_TITLE}
"""
RIS = f"""Provider: A database

TY  - JOUR
ID  - 11
AU  - Author, A.
AU  - Author, B.
T1  - {TITLE}
N2  - AIM: Her cold began with a cough &
turned into sinusitis.
KW  - winter
ER  -

TY  - JOUR
AN  - 12
TI  - {OTHER_TITLE}
ER  -
"""
PUBTATOR = f"""11|t|{TITLE}
11|a|{ABSTRACT}
11\t25\t29\tcold\tDisease\tMESH:D003139
11\tCID\tD003139\tD003371

12|t|{OTHER_TITLE}
12|a|
"""
BIOC_XML = f"""<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE collection SYSTEM 'BioC.dtd'>
<collection><source/><date/><key/>
<document><id>11</id>
<passage><infon key="type">title</infon><offset>0</offset><text>{TITLE}</text></passage>
<passage><infon key="type">abstract</infon><offset>100</offset>
<sentence><offset>100</offset><text><![CDATA[{ABSTRACT}]]></text></sentence></passage></document>
<document><id>12</id><passage><offset>7</offset><text>{OTHER_TITLE}</text></passage></document>
</collection>
"""
_BIOC = [
    {
        "id": "11",
        "passages": [
            {"infons": {"type": "title"}, "offset": 0, "text": TITLE},
            {"infons": {"type": "abstract"}, "offset": 100, "sentences": [{"offset": 100, "text": ABSTRACT}]},
        ],
    },
    {"id": "12", "passages": [{"offset": 7, "text": OTHER_TITLE}]},
]
_PLAIN = [{"id": "11", "text": f"{TITLE}\n\n{ABSTRACT}"}, {"id": "12", "text": OTHER_TITLE}]
TABLE = [["PMID", "Name", "Title", "Abstract"], ["11", "=A1", TITLE, ABSTRACT], ["12", "", OTHER_TITLE, ""]]

FILES = {
    "pubmed.xml": PUBMED_XML,
    "pubmed.nbib": MEDLINE,
    "export.ris": RIS,
    "corpus.pubtator": PUBTATOR,
    "bioc.xml": BIOC_XML,
    "bioc.json": json.dumps({"source": "", "documents": _BIOC, "key": ""}, indent=1),
    "collections.json": json.dumps([{"documents": [it]} for it in _BIOC]),
    "pubtator3.json": json.dumps({"PubTator3": _BIOC}),
    "bioc.jsonl": "".join(json.dumps(it) + "\n" for it in _BIOC),
    "array.json": json.dumps(_PLAIN),
    "pretty.json": "\n".join(json.dumps(it, indent=1) for it in _PLAIN),
    "plain.jsonl": "".join(json.dumps(it, ensure_ascii=False) + "\n" for it in _PLAIN),
    "cited.jsonl": "".join(
        json.dumps({"pmid": it[0], "title": it[2], "abstract": it[3] or None}) + "\n" for it in TABLE[1:]
    ),
    "commas.csv": "".join(",".join(row) + "\n" for row in TABLE),
    "titled.csv": "Title;my review\n\n" + "".join(";".join(row) + "\n;;;\n" for row in TABLE),
    "tabs.tsv": "".join("\t".join(row) + "\n" for row in TABLE),
}


def write(folder, name, content=None):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes((FILES[name] if content is None else content).encode())
    return folder / name
