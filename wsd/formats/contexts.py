"""A mention inside its surrounding words, as one cell of a sheet: `... a [[cold]] with a cough ...`."""

import re

#: Characters kept on each side, which is enough to judge a mention and to learn from it.
REACH = 200
_MARKED = re.compile(r"(.*?)\[\[(.+?)\]\](?!\])(.*)", re.DOTALL)
_OPENING = re.compile(r"\[(?=\[|\Z)")


def marked_context(text: str, start: int, end: int) -> str:
    before, after = text[max(start - REACH, 0) : start], text[end : end + REACH]
    # The text's own brackets are kept apart from the marks.
    before = _OPENING.sub("[ ", before) if "[" in before else before
    return f"{before}[[{text[start:end]}]]{' ' * after.startswith(']')}{after}"


def unmarked(context: str) -> tuple[str, int, int] | None:
    """The text, start and end; None if no mention is marked."""
    found = _MARKED.fullmatch(context)
    return ("".join(found.groups()), len(found[1]), len(found[1]) + len(found[2])) if found else None
