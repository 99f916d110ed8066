"""The two rules on flashing. They agree on how large a change is a flash, and on how many are too many."""

from typing import Literal, NamedTuple, TypeAlias

Standard: TypeAlias = Literal["wcag", "broadcast"]

TITLES: dict[Standard, str] = {"wcag": "WCAG 2.3.1", "broadcast": "ITU-R BT.1702"}
FIELD_NAMES: dict[Standard, str] = {"wcag": "a 10° field", "broadcast": "the screen"}
MOST_OF_A_FIELD = 0.25
FULL_HD = 1080
"""A picture whose short side is longer is of a denser screen, and not of a larger one."""

_FIELD, _ITS_SCREEN = (341, 256), 1024


class Gradual(NamedTuple):
    """How large a change must be to count, if it takes longer than `QUICK_MS`."""

    luminance: float
    red: float


QUICK_MS = 66
GRADUAL: dict[Standard, Gradual | None] = {"wcag": None, "broadcast": Gradual(0.2, 0.25)}
"""WCAG measures from peak to valley at any pace. BT.1702 does not say, and the Trace Center's test videos
for it leave out slower changes. Large ones still count here: pure red is 0.26 from grey."""


def field_of(standard: Standard, size: tuple[int, int]) -> tuple[float, float]:
    """The part of a picture of this size, of which no more than a quarter may flash."""
    if standard == "broadcast":
        return size
    if max(size) < _ITS_SCREEN:  # It will be enlarged, and WCAG's field is a third of its screen each way.
        return size[0] / 3, size[1] / 3
    long, short = (side * max(min(size) / FULL_HD, 1) for side in _FIELD)
    return (long, short) if size[0] >= size[1] else (short, long)
