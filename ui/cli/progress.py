"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_REDRAW_S = 0.1


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, float], None]]:
    """What it gives hears how much is done, and of how much. A total of 0 is unknown."""
    if not sys.stderr.isatty():
        yield lambda _done, _total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Its own redrawing takes a thread, and a process with threads should not fork.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        bar, drawn_at = progress.add_task(title, total=None), 0.0

        def show(done: float, total: float) -> None:
            nonlocal drawn_at
            if monotonic() > drawn_at + _REDRAW_S:
                progress.update(bar, completed=done, total=total or None, refresh=True)
                drawn_at = monotonic()

        yield show
