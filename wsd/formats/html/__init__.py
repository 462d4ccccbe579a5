"""Results as HTML that needs no script and fetches nothing."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import jinja2

from wsd.explanations import Explanation
from wsd.formats.html.drawing import drawing
from wsd.results import Mention, Result

SURE, LIKELY = 0.9, 0.6


def _pieces(result: Result) -> Iterator[tuple[str, int | None]]:
    """The text in runs, each with the number of its mention if it is one."""
    text, done = result.document.text, 0
    for number, mention in enumerate(result.mentions):
        yield text[done : mention.start], None
        # A mention inside an earlier one has no text left, and still needs something to click.
        yield text[max(done, mention.start) : mention.end] or "*", number
        done = max(done, mention.end)
    yield text[done:], None


def _level(mention: Mention) -> str:
    if mention.concept is None:
        return "none"
    return "sure" if mention.confidence >= SURE else "likely" if mention.confidence >= LIKELY else "unsure"


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"pieces": _pieces, "level": _level, "drawing": drawing, "SURE": SURE, "LIKELY": LIKELY}


def write_report(explained: Iterable[tuple[Result, list[Explanation]]], stream: BinaryIO) -> None:
    _templates.get_template("report.html").stream(explained=explained).dump(stream, "utf-8")


def result_html(result: Result) -> str:
    return str(_parts().notebook_result(result))


def explanation_html(explanation: Explanation) -> str:
    return str(_parts().notebook_explanation(explanation))


def _parts() -> Any:
    return _templates.get_template("parts.html").module
