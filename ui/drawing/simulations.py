"""Simulations that are run ahead of need, so that a seek does not run an emitter from its start.

Importing this loads numba.
"""

from typing import NamedTuple

from cachetools import LRUCache

from studio.art.picture import Sheet
from studio.particles.simulation import Simulation
from studio.timeline.nodes import Node, Particles
from studio.timeline.simulate import simulate

KEPT_BYTES = 48 * 2**20


class Run(NamedTuple):
    inputs: object
    simulation: Simulation


class Simulations:
    def __init__(self) -> None:
        self._kept: LRUCache[str, Run] = LRUCache(KEPT_BYTES, lambda run: run.simulation.checkpoint_bytes)

    def run_of(self, node: Node, particles: Particles, sheet: Sheet, own: Run | None = None) -> Run:
        """`own` or a kept one if either is of this emitter, or else a new one."""
        x, y = particles.home or (node.x, node.y)
        inputs = (particles._replace(step=0, home=None), x, y, node.zoom, sheet)
        for run in (own, self._kept.get(node.id)):
            if run and run.inputs == inputs:
                return run
        return Run(inputs, simulate(node._replace(x=x, y=y), particles, sheet))

    def work_towards(self, node: Node, particles: Particles, sheet: Sheet) -> bool:
        """Simulate a little more of the way to the node's step. True once there is no more to do."""
        run = self.run_of(node, particles, sheet)
        if not run.simulation.is_light or run.simulation.checkpoint_bytes > KEPT_BYTES // 4:
            return True
        there = run.simulation.explore(particles.step)
        self._kept[node.id] = run
        return there
