"""No load destroys an analyst's work without saying what would go and being told to."""

from collections.abc import Callable

from cypher.errors import EditsAtRiskError

#: Yes, no, or a function that is shown what would go and decides.
Consent = bool | Callable[[str], bool]


def require_consent(work: list[str], discard_edits: Consent) -> None:
    if not work:
        return
    loss = f"This would destroy work done in the graph: {'; '.join(work)}."
    if not (discard_edits(loss) if callable(discard_edits) else discard_edits):
        raise EditsAtRiskError(f"{loss} Nothing was changed. Add --discard-edits to go on.")
