import numpy as np
import pytest

from studio.art.picture import Picture, Sheet
from studio.particles.preset import Preset
from studio.timeline.nodes import Particles
from studio.timeline.particle_paths import CELL, MAX_PATHS, reach
from studio.timeline.spots import Spot

SQUARE = Sheet({"square": Picture(np.full((20, 20, 4), 255, np.uint8), 20, 20)})


def reach_of(scale=1, stop_step=60, **config):
    particles = Particles(Preset(config=config), 1, 60, stop_step, 0)
    return reach(Spot("sparks", 0, 200, 300, scale).node("run", particles), particles, SQUARE, (1280, 720))


def test_a_straight_stream_covers_a_strip_as_wide_as_its_art():
    found = reach_of(scale=2, stop_step=63, speedX=200, speedY=0, lifespan=1000, frequency=100)
    rows, columns = np.nonzero(found.covered)
    edges = [CELL * edge for edge in (columns.min(), columns.max() + 1, rows.min(), rows.max() + 1)]
    assert edges == pytest.approx([180, 620, 280, 320], abs=2 * CELL)
    assert (len(found.paths), found.cut_at_ms) == (10, None)


def test_each_path_is_one_particles_whole_parabola():
    found = reach_of(speedX={"min": 50, "max": 300}, speedY=-300, gravityY=600, lifespan=1000, quantity=20)
    assert len(found.paths) == MAX_PATHS
    for x, y in (path.T for path in found.paths):
        assert np.ptp(np.diff(x[1:-1])) < 1e-6
        assert (y[0], y.min(), y[-1]) == pytest.approx((300, 225, 300), abs=8)


def test_a_huge_endless_emitter_is_cut_short_and_says_so():
    found = reach_of(stop_step=None, speed=100, lifespan=3000, quantity=1000)
    assert 1000 < found.cut_at_ms < 3000
    assert len(found.paths) == MAX_PATHS
