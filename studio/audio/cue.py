"""A sound placed in time. Free of numpy, so that a timeline can be laid out without it."""

from dataclasses import dataclass

from studio.base.time import NEVER, Ticks


@dataclass(frozen=True, slots=True)
class SoundCue:
    """`key` sounds from `start` until its file ends or, after `stop`, until `fade_out` is over."""

    key: str
    start: Ticks
    stop: Ticks = NEVER
    loop: bool = False
    gain: float = 1.0
    fade_in: Ticks = 0
    fade_out: Ticks = 0
    row: str = ""
    """The id of the timing table's row that started it."""
    muted: Ticks = NEVER
    """When a switch silenced it, even in the middle of its fade."""
