"""The records of a long XML file, each parsed alone. No DTD is read and no entity is expanded."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from cypher.errors import InputError
from wsd.formats.records import Record, Text, decoded


def xml_records(text: Text, root: str, tags: Sequence[str]) -> Iterator[Record]:
    """Each runs from one of the start `tags` up to the next."""
    opening = rf"(?:{'|'.join(tags)})[\s>/]"
    # A tag in a comment or in CDATA is none.
    boundary = re.compile(rf"<(?:(?={opening})()|!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
    is_record, line, run = re.compile(opening).match, 1, ""
    for line, run in text.cut(boundary):
        if is_record(run):
            yield line, run
        elif "<!ENTITY" in run:
            raise InputError(f"{text.name} declares XML entities, which are never expanded. Write them out.")
    if not re.search(rf"</{root}\s*>|<{root}\s*/>", run):
        raise InputError(f"{text.name}, line {line}: the file ends before </{root}>. Fetch or copy it again.")


def element_of(record: str, *, namespaces: str = "") -> etree._Element:
    """`namespaces` are declarations that the file may have made outside the record."""
    tag = re.split(r"[\s>/]", record[:40], maxsplit=1)[0]
    # Cutting took the first "<". What follows the end tag belongs to the file, not to the record.
    if not (ended := re.match(rf".*</{tag}\s*>", record, re.DOTALL)):
        raise InputError(f"the <{tag}> never ends. Is the file cut short?")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True)
    try:
        return etree.fromstring(f"<record {namespaces}><{decoded(ended[0])}</record>".encode(), parser)[0]
    except etree.XMLSyntaxError as error:
        # libxml2's own message may quote the text.
        cause = parser.error_log[0].type_name.removeprefix("ERR_").replace("_", " ").lower()
        cause = "nested too deeply" if "depth" in error.msg[:30] else cause
        raise InputError(
            f"the XML is not well formed in the record's line {error.lineno} ({cause}). Mend it."
        ) from None
