"""Small words for describing movement as a function of time."""

import math

from studio.base.easing import ease
from studio.base.time import Ticks


def eased(fraction: float, ease_name: str) -> float:
    """Exactly 0 up to the start, and exactly 1 from the end."""
    if fraction >= 1:
        return 1.0
    return ease(ease_name, fraction) if fraction > 0 else 0.0


def progress(elapsed: Ticks, length: Ticks, ease_name: str = "Linear") -> float:
    """0 until a movement begins, 1 from when it ends, and eased in between."""
    return 1.0 if elapsed >= length else eased(max(elapsed, 0) / max(length, 1), ease_name)


def between(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


def hump(fraction: float) -> float:
    """Rises from 0 to 1 and falls back, and is exactly 0 before and after."""
    return math.sin(fraction * math.pi) if 0 < fraction < 1 else 0.0
