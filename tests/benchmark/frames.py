"""A whole 720p frame: lay out its nodes, simulate, rasterise and paint the scene."""

from statistics import median
from time import perf_counter

from studio.base.time import SECOND, frame_start
from studio.project.edits import edited
from tests.samples import played, sample
from tests.senses import renderer_of


def spread_coins(count):
    """The peer's scene, tilted coins all over the stage, on top of the sample's whole win."""
    config = {
        "frame": list(range(10)),
        "x": {"min": -640, "max": 640},
        "y": {"min": -440, "max": 280},
        "lifespan": 100_000,
        "speedX": {"min": -2, "max": 2},
        "rotate": {"min": -40, "max": 40},
        "frequency": -1,
        "quantity": count,
    }
    return played(project=edited(sample(), {("presets", "coin_spill", "config"): config}))


def frame_ms(timeline):
    renderer, start, times = renderer_of(timeline), timeline.find_phase("win").start + SECOND, []
    for index in range(45):
        began = perf_counter()
        renderer.render(timeline.frame(start + frame_start(index, 60)))
        times.append((perf_counter() - began) * 1000)
    return median(times)
