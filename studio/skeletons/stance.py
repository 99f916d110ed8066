"""All that decides a skeleton's pose, as plain data."""

from typing import NamedTuple

from studio.base.time import Ticks


class Stint(NamedTuple):
    """An animation that takes over a track. An empty one lets the track go."""

    start: Ticks
    track: int
    animation: str
    loop: bool = False
    speed: float = 1
    mix: Ticks = 0


class Stance(NamedTuple):
    key: str
    time: Ticks
    stints: tuple[Stint, ...] = ()
    """Those that have started, in order."""
    skin: str = ""
