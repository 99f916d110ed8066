"""What is known of when one phase or sound comes in a recording."""

from typing import NamedTuple


class Finding(NamedTuple):
    time: float | None = None
    why: str = ""
    """Where it was not seen or heard directly."""
    missing: bool = False
    outside: bool = False
    """It is due before the recording begins, or after it ends."""


CUT_SHORT = Finding(why="The recording ends too soon.", outside=True)
BEGUN_LATE = Finding(why="The recording begins too late.", outside=True)
