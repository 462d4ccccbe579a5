"""Results as JSON Lines: a document a line."""

from collections.abc import Iterable
from typing import BinaryIO

import msgspec

from wsd.formats.places import placed
from wsd.results import Result


def write_json_lines(results: Iterable[Result], stream: BinaryIO) -> None:
    encode = msgspec.json.Encoder().encode
    for result in results:
        stream.write(encode({"id": result.id, "mentions": placed(result)}) + b"\n")
