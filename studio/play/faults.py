"""How the stand-in server misbehaves."""

from dataclasses import dataclass

from studio.base.time import MS, SECOND, Ticks

LOST_AFTER = 400 * MS
"""How long a request has been waiting when its connection drops."""
OUTAGE = 1500 * MS
REPEAT_AFTER = 10 * SECOND
"""When a second answer comes, unless a newer request brings it sooner."""


@dataclass
class Faults:
    answer_delay: Ticks = 0
    answers_twice: bool = False
