"""A stretch of time in which too much flashes too often."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from studio.art.picture import Pixels
from studio.base.time import Ticks, timecode, to_ms
from studio.flashes.standards import FIELD_NAMES, MOST_OF_A_FIELD, Standard

Kind: TypeAlias = Literal["luminance", "red"]


@dataclass(frozen=True, eq=False)
class Hazard:
    standard: Standard
    kind: Kind
    start: Ticks
    end: Ticks
    """The first and the last of its changes."""
    per_second: float
    share: float
    """Of the standard's field, at most."""
    size: tuple[int, int]
    """Of the picture."""
    area: NDArray[np.bool_]
    """A grid over the whole picture, true where it flashes."""
    box: tuple[int, int, int, int]
    """Left, top, width and height of the area, in the picture's pixels."""
    still: Pixels | None
    """A small copy of one of its frames. Only the first few dozen have one."""

    @property
    def when(self) -> str:
        return f"{timecode(self.start)} to {timecode(self.end)}"

    @property
    def what(self) -> str:
        return f"{self.per_second:.3g} {self.kind} flashes a second"

    @property
    def extent(self) -> str:
        # Rounded to the limit, it would seem to be within it.
        share = max(self.share, MOST_OF_A_FIELD + 0.001)
        return f"{share:.{1 if share < 0.26 else 0}%} of {FIELD_NAMES[self.standard]}"

    def as_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "start_ms": to_ms(self.start),
            "end_ms": to_ms(self.end),
            "per_second": self.per_second,
            "share": round(self.share, 4),
            "box": dict(zip(("x", "y", "width", "height"), self.box, strict=True)),
        }
