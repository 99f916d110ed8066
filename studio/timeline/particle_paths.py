"""Where an emitter's particles go over their whole life. Importing this loads numba."""

import math
from dataclasses import dataclass, fields
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from studio.art.picture import Sheet
from studio.particles.preset import longest_life_ms
from studio.particles.raster.layer import Rasteriser
from studio.particles.raster.texture import Texture
from studio.particles.state import ParticleState
from studio.timeline.nodes import Node, Particles
from studio.timeline.simulate import simulate

MAX_PATHS = 64
MAX_STEPS = 3600
MAX_UPDATES = 12_000_000
"""Live particles, summed over the steps."""
CELL = 4
"""The side of a cell of the covered area, in the game's pixels."""
_MOST_SAMPLES, _MOST_DRAWN, _FAINT = 240, 2000, 16

Points: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Reach:
    node: Node
    paths: list[Points]
    """The stage's x and y along the lives of a fair sample of the particles."""
    covered: NDArray[np.bool_]
    """The cells of the stage that a particle's art shows in at some time."""
    cut_at_ms: float | None
    """Where a run that is too long or too large was left off."""


def reach(node: Node, particles: Particles, sheet: Sheet, stage: tuple[int, int]) -> Reach:
    simulation, rasteriser, texture = simulate(node, particles, sheet), Rasteriser(), Texture(sheet)
    life = math.ceil(longest_life_ms(particles.preset, particles.rate) * particles.rate / 1000)
    # A flow that never stops has shown what it does once a second generation has lived.
    wanted = life + (life if particles.stop_step is None else particles.stop_step)
    steps = min(wanted, MAX_STEPS)
    stride = max(math.ceil(steps / _MOST_SAMPLES), 1)
    columns, rows = (math.ceil(side / CELL) for side in stage)
    covered, followed, updates, step = np.zeros((rows, columns), np.bool_), _Followed(), 0, 0
    for step in range(steps + 1):
        state = simulation.at(step)
        updates += len(state)
        followed.add(state, births_only=step % stride != 0)
        if step % stride == 0 and (
            layer := rasteriser.draw(
                _thinned(state),
                texture,
                x=node.x / CELL,
                y=node.y / CELL,
                scale=node.zoom / CELL,
                size=(columns, rows),
            )
        ):
            part = covered[layer.top : layer.top + layer.height, layer.left : layer.left + layer.width]
            part |= layer.pixels[:, : part.shape[1], 3] > _FAINT
        if updates > MAX_UPDATES:
            break
    paths = [points * node.zoom + (node.x, node.y) for points in followed.paths()]
    return Reach(node, paths, covered, step * 1000 / particles.rate if step < wanted else None)


def _thinned(state: ParticleState) -> ParticleState:
    every = len(state) // _MOST_DRAWN + 1
    return ParticleState(*(getattr(state, column.name)[::every] for column in fields(state)))


class _Followed:
    """Keeps the particles whose birth numbers hash lowest, which favours no cycle of frames or zones."""

    def __init__(self) -> None:
        self._bar = 2**32
        self._points: dict[int, list[tuple[float, float]]] = {}

    def add(self, state: ParticleState, births_only: bool) -> None:
        ranks = state.serial.astype(np.uint32) * np.uint32(2_654_435_761)
        (kept,) = np.nonzero((ranks <= self._bar - 1) & np.isfinite(state.x + state.y))
        kept = kept[np.argsort(ranks[kept])[:MAX_PATHS]]
        for rank, x, y in zip(*(each[kept].tolist() for each in (ranks, state.x, state.y)), strict=True):
            if not (births_only and rank in self._points):
                self._points.setdefault(rank, []).append((x, y))
        for rank in sorted(self._points)[MAX_PATHS:]:
            del self._points[rank]
        if len(self._points) == MAX_PATHS:
            self._bar = max(self._points) + 1

    def paths(self) -> list[Points]:
        return [np.array(points) for points in self._points.values()]
