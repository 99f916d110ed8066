"""When an emitter's particles come to the end of their lives, which for `moveTo` is when they arrive.

The engine's own births run as plain Python, and nothing is moved, so numba is not loaded.
"""

from collections.abc import Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from studio.particles.changes import Change
from studio.particles.cues import played
from studio.particles.engine import layout as at
from studio.particles.engine.layout import Machine
from studio.particles.engine.stepping import stepper
from studio.particles.preset import Preset
from studio.particles.simulation import Simulation

TIMING_KEYS = ("frequency", "quantity", "lifespan", "timeScale")
"""No other change makes a difference."""
_NEEDING_MOTION = ("deathZone", "sortProperty")


def _age(machine: Machine, delta_ms: float) -> None:
    """The clocks of `motion.update`."""
    emitter, particles = machine.emitter[0], machine.particles
    rows = machine.alive[: emitter.alive].copy()
    left, delay, hold = (particles[rows, column] for column in (at.LIFE_LEFT, at.DELAY, at.HOLD))
    held = left <= 0
    waiting = ~held & (delay > 0)
    particles[rows[held], at.HOLD] -= delta_ms
    particles[rows[waiting], at.DELAY] -= delta_ms
    particles[rows[~held & ~waiting], at.LIFE_LEFT] -= delta_ms
    dead = np.where(held, hold <= delta_ms, ~waiting & (left <= delta_ms) & (hold <= 0))
    if count := np.count_nonzero(dead):
        machine.pool[emitter.pooled : emitter.pooled + count] = rows[dead]
        machine.alive[: len(rows) - count] = rows[~dead]
        emitter.alive, emitter.pooled = len(rows) - count, emitter.pooled + count


def _key(preset: Preset, *others: object) -> object:
    return preset.model_dump_json(), *others


@cached(LRUCache(64), _key, Lock())
def arrived_counts(
    preset: Preset, seed: int, rate: int, stop_step: int | None, changes: Sequence[Change], most_steps: int
) -> list[int]:
    """How many have arrived by each step, until the last has. One that a death zone takes counts too."""
    cued, actions = played(preset, stop_step, changes)
    config = {key: value for key, value in cued.config.items() if key not in _NEEDING_MOTION}
    cued = cued.model_copy(update={"config": config})
    simulation = Simulation(cued, (), seed=seed, rate=rate, x=0, y=0, actions=actions, stepper=stepper(_age))
    return simulation.finished_counts(most_steps)
