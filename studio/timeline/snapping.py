"""Round steps of time, for rulers and for dragged values."""

import math

from studio.base.time import MS, Ticks, frame_at, frame_start, from_ms

ROUND_MS = (50, 100, 250, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000, 300_000, 600_000)


def round_step_ms(least_ms: float) -> int:
    """The finest round step that is at least this long."""
    return next((step for step in ROUND_MS if step >= least_ms), ROUND_MS[-1])


def nearest_frame(time: Ticks, rate: int) -> Ticks:
    return frame_start(frame_at(time + frame_start(1, rate) // 2, rate), rate)


def round_within(value_ms: float, reach_ms: float) -> int | None:
    """A round number within reach. They lie far enough apart to leave room for the frames between."""
    step = round_step_ms(3 * reach_ms)
    rounded = round(value_ms / step) * step
    return rounded if abs(rounded - value_ms) <= reach_ms else None


def frame_ms(value_ms: float, rate: int) -> int:
    """The first whole millisecond of the nearest frame."""
    return math.ceil(nearest_frame(from_ms(value_ms), rate) / MS)
