"""A frame with many emitters at once."""

from statistics import median

from studio.base.time import SECOND
from studio.project.changes.emitters import add_emitter
from studio.project.edits import edited
from tests.benchmark.drawing import frame_seconds
from tests.benchmark.rows import growth
from tests.samples import played, sample


def spills(count):
    """The sample's win with this many of its own spill, across the stage."""
    project = sample()
    for number in range(1, count):
        name = f"spill_{number}"
        project = edited(project, add_emitter(project, name, "coin_spill", "win"))
        project = edited(project, {("layout", "layers", name, "landscape", "x"): 1280 * number // count})
    return played(project=project)


def seconds(count):
    timeline = spills(count)
    return median(frame_seconds(timeline, timeline.find_phase("win").start + 3 * SECOND // 2, 30))


def measure(_folder):
    growth("A frame of whole coin spills at once", seconds, ("3 emitters", 3), ("30 emitters", 30))
