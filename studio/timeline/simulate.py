"""The simulation behind an emitter's node. Making one loads numba."""

from studio.art.picture import Sheet
from studio.particles.cues import played
from studio.particles.simulation import Simulation
from studio.timeline.nodes import Node, Particles


def simulate(node: Node, particles: Particles, sheet: Sheet) -> Simulation:
    preset, actions = played(particles.preset, particles.stop_step, particles.changes)
    return Simulation(
        preset,
        list(sheet.frames),
        seed=particles.seed,
        rate=particles.rate,
        x=node.x,
        y=node.y,
        scale=node.zoom,
        actions=actions,
    )
