"""Small words for describing movement as a function of time."""

from studio.base.easing import ease
from studio.base.time import Ticks


def progress(elapsed: Ticks, length: Ticks, ease_name: str = "Linear") -> float:
    """0 until a movement begins, 1 from when it ends, and eased in between."""
    if elapsed >= length:
        return 1.0
    return ease(ease_name, elapsed / length) if elapsed > 0 else 0.0


def between(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction
