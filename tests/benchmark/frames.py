"""A whole 720p frame of coins, beside Phaser's."""

from statistics import median

from studio.base.time import SECOND
from studio.project.edits import edited
from tests.benchmark.drawing import frame_seconds
from tests.benchmark.peer import measure_peer
from tests.benchmark.rows import faster
from tests.samples import played, sample

GOALS = {240: (3, 5), 2000: (8, 12), 20000: (15, 25)}
GLOWING_GOALS = {240: (8, 10), 2000: (12, 20), 20000: (19, 40)}
GLOWING = {
    "blendMode": "ADD",
    "tint": [0xFF8040, 0x40C0FF, 0xC0FF60],
    "scale": {"min": 0.75, "max": 1.25},
    "alpha": {"min": 0.3, "max": 1},
}


def spread_config(count):
    """Tilted coins all over the stage."""
    return {
        "frame": list(range(10)),
        "x": {"min": -640, "max": 640},
        "y": {"min": -440, "max": 280},
        "lifespan": 100_000,
        "speedX": {"min": -2, "max": 2},
        "rotate": {"min": -40, "max": 40},
        "frequency": -1,
        "quantity": count,
    }


def spread_coins(count, **looks):
    """The peer's scene, on top of the sample's whole win."""
    return played(
        project=edited(sample(), {("presets", "coin_spill", "config"): spread_config(count) | looks})
    )


def frame_cost(timeline):
    return median(frame_seconds(timeline, timeline.find_phase("win").start + SECOND, 60))


def measure(_folder):
    peer = {count: ms / 1000 for count, ms in zip(GOALS, measure_peer("frames").values(), strict=True)}
    for count, goals in GOALS.items():
        ours = frame_cost(spread_coins(count))
        faster(f"A 720p frame, {count:,} coins", ours, "Phaser", peer[count], *goals)
    for count, goals in GLOWING_GOALS.items():
        ours = frame_cost(spread_coins(count, **GLOWING))
        faster(f"The same, {count:,} additive and tinted", ours, "Phaser's plain coins", peer[count], *goals)
