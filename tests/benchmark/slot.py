"""A slot's frames through a whole cascading spin."""

from functools import cache
from math import isqrt
from statistics import mean

from studio.base.time import frame_count
from tests.benchmark.drawing import frame_seconds
from tests.benchmark.inputs import cascading_round
from tests.benchmark.rows import growth
from tests.samples import played, sample


@cache
def _seconds(cells):
    timeline = played(cascading_round(isqrt(cells), tumbles=2), sample("slot"))
    return frame_seconds(timeline, 0, frame_count(timeline.end, 60))


def measure(_folder):
    sizes = ("7×7", 49), ("16×16", 256)
    growth("A cascade's mean frame", lambda cells: mean(_seconds(cells)), *sizes)
    growth("A cascade's slowest frame", lambda cells: max(_seconds(cells)), *sizes)
