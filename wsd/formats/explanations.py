"""Explanations as text for a terminal."""

import io

from wsd.explanations import Clue, Explanation
from wsd.formats.tables import printable, write_rows
from wsd.routes import Step

_AROUND = 60
_HEADER = ("adds", "evidence", "text", "strength", "weight", "concept (IC)", "LCS (IC)", "path")


def explanation_text(explanation: Explanation) -> str:
    mention, text = explanation.mention, explanation.document.text
    before, after = text[max(0, mention.start - _AROUND) : mention.start], text[mention.end : mention.end + _AROUND]
    sense = f"{mention.name} ({mention.concept})" if mention.concept else f"no sense: {mention.reason}"
    lines = [f"{before}[{mention.text}]{after}", f"-> {sense}, confidence {mention.confidence:.2f}"]
    for candidate in explanation.candidates:
        if candidate.score is None:
            lines += ["", f"{candidate.concept} is not in the vocabulary"]
            continue
        lines += ["", f"{candidate.score:.4f}  {candidate.concept} {_with_ic(candidate.name, candidate.ic)}"]
        if candidate.clues:
            table = io.BytesIO()
            write_rows(_HEADER, map(_row, candidate.clues), "table", table)
            lines += [f"    {line}" for line in table.getvalue().decode().splitlines()]
    return "\n".join(map(printable, lines)) + "\n"


def _row(clue: Clue) -> tuple[object, ...]:
    concept, lcs = _with_ic(clue.name, clue.ic), _with_ic(clue.lcs_name, clue.lcs_ic)
    return clue.contribution, clue.kind, clue.text, clue.strength, clue.weight, concept, lcs, _path(clue.route)


def _with_ic(name: str | None, ic: float | None) -> str | None:
    return name if ic is None else f"{name} ({ic:.2f})"


def _path(route: list[Step]) -> str:
    """`A > B < C` goes up from A to its parent B, and down to C."""

    def arrow(step: Step) -> str:
        if step.relation == "PAR":
            return " > " if step.forward else " < "
        return f" -{step.relation}-> " if step.forward else f" <-{step.relation}- "

    return "".join((arrow(step) if step.relation else "") + step.name for step in route)
