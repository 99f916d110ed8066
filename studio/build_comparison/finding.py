"""What is known of when one phase or sound comes in a recording."""

from typing import NamedTuple


class Finding(NamedTuple):
    time: float | None = None
    why: str = ""
    """Where it was not seen or heard directly."""
    missing: bool = False


CUT_SHORT = Finding(why="The recording ends too soon.")
BEGUN_LATE = Finding(why="The recording begins too late.")
UNLIKE = Finding(why="Its start does not look as it does in the reference.")
