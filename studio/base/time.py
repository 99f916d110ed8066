"""Exact time, as a whole number of ticks.

A second has 705,600,000 ticks, which milliseconds, 48 kHz samples and the usual frame rates all divide.
"""

from typing import TypeAlias

Ticks: TypeAlias = int

SECOND: Ticks = 705_600_000
MS: Ticks = SECOND // 1000
NEVER: Ticks = 2**62


def from_ms(ms: float) -> Ticks:
    return round(ms * MS)


def to_ms(time: Ticks) -> float:
    """Milliseconds, as an `int` where that is exact, so that it prints as people write it."""
    return time // MS if time % MS == 0 else time / MS


def frame_at(time: Ticks, rate: int) -> int:
    """The number of the frame that is showing at `time`."""
    return time * rate // SECOND


def frame_start(frame: int, rate: int) -> Ticks:
    """The first tick of `frame`, so that `frame_at` gives it back at any rate."""
    return -(-frame * SECOND // rate)


def frame_count(duration: Ticks, rate: int) -> int:
    """How many frames begin within `duration`."""
    return frame_at(duration - 1, rate) + 1


def timecode(time: Ticks, minute_digits: int = 2) -> str:
    minutes, ms = divmod(abs(time) // MS, 60_000)
    return f"{'−' if time < 0 else ''}{minutes:0{minute_digits}}:{ms / 1000:06.3f}"
