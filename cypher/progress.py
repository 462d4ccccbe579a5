"""The log and progress bars, on standard error, so that standard output holds results alone."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("wsd")


@contextmanager
def progress(label: str, total: float | None = None, *, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a bar, or with no total a count. It is drawn on a terminal only."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _amount: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TaskProgressColumn

    label_column, bar_column, _, time_column = Progress.get_default_columns()
    share = TaskProgressColumn(text_format_no_percentage="{task.fields[count]}")
    columns = (label_column, bar_column, share, time_column)
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total, count="")
        yield lambda amount: bar.update(task, advance=amount, count=f"{bar.tasks[0].completed + amount:,.0f}")
