"""An emitter's particles at any step, exactly as Phaser 3.90 has them. Making one loads numba."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic.alias_generators import to_snake

from studio.base.errors import InputError
from studio.particles.actions import Action
from studio.particles.engine.build import build
from studio.particles.engine.emitter import NO_COUNTS, Emitter, OutOfRoomError, Snapshot
from studio.particles.engine.stepping import Stepper
from studio.particles.keys import MAX_ALIVE, setting
from studio.particles.limits import FRAME_MS, most_alive
from studio.particles.preset import Preset
from studio.particles.state import ParticleState

# A preset's limit is judged at 60 Hz; one that emits every frame has five times as many at 300 Hz.
MAX_PARTICLES = 5 * MAX_ALIVE
MAX_CHECKPOINTS = 256
MAX_CHECKPOINT_BYTES = 64 * 2**20
_FIRST_SPACING, _SPACING_OF_FEW, _FEW = 32, 128, 1000
"""With few particles, stopping for a checkpoint takes longer than the steps between two."""
_LIGHT_UPDATES = 200_000
_UNBUILT = -1


class Simulation:
    """Step n is the state after n frames at `rate` Hz, and then that frame's actions.

    Steps may be asked for in any order, by one thread at a time. The emitter is made at (`x`, `y`),
    then scaled and given its wells, so a config's own `advance` runs without those two.
    """

    def __init__(
        self,
        preset: Preset,
        frame_names: Sequence[str],
        *,
        seed: int,
        rate: float,
        x: float,
        y: float,
        scale: float = 1.0,
        actions: Sequence[Action] = (),
        stepper: Stepper | None = None,
    ) -> None:
        if stepper is None:
            from studio.particles.engine.run import run

            stepper = run
        self._frame_ms = 1000 / rate
        self._advance_ms: float = setting(preset.config, "advance")
        self._scale = scale
        self._actions: dict[int, list[Action]] = {}
        for action in actions:
            self._actions.setdefault(action.frame, []).append(action)
        self._action_steps = sorted(self._actions)
        room = most_alive(preset.config) + 16
        self._emitter = Emitter(build(preset, frame_names, seed=seed, x=x, y=y, room=room), stepper)
        self._step = _UNBUILT
        self._spacing = _SPACING_OF_FEW if room <= _FEW else _FIRST_SPACING
        self._checkpoints: dict[int, Snapshot] = {_UNBUILT: self._emitter.snapshot()}
        self.checkpoint_bytes = 0

    def at(self, step: int) -> ParticleState:
        self._seek(max(step, 0))
        return self._emitter.state()

    def drawn_at(self, step: int) -> ParticleState:
        """In the order in which Phaser would draw them: it sorts again after a step's actions."""
        self._seek(max(step, 0))
        return self._emitter.state(sort=self._step in self._actions or self._step == 0)

    @property
    def is_light(self) -> bool:
        """Whether `explore` takes no more than a few milliseconds."""
        return self._emitter.room * (self._spacing + self._advance_ms / FRAME_MS) <= _LIGHT_UPDATES

    def explore(self, step: int) -> bool:
        """Make the next checkpoint on the way to `step`. True once there is none left to make."""
        following = max(next(reversed(self._checkpoints)), 0) // self._spacing * self._spacing + self._spacing
        if following <= step:
            self._seek(following)
        return following + self._spacing > step

    def alive_counts(self, steps: int) -> NDArray[np.int64]:
        """The number of live particles at each step from 0 to `steps`, both included."""
        counts = np.zeros(steps + 1, np.int64)
        self._seek(0)
        counts[0] = self._emitter.alive
        self._reach(steps, counts)
        return counts

    def finished_counts(self, most_steps: int) -> list[int]:
        """How many have lived out their lives by each step, until the last has."""
        counts = []
        for step in range(most_steps + 1):
            self._seek(step)
            counts.append(self._emitter.finished)
            if self._emitter.is_spent:
                break
        return counts

    def _seek(self, step: int) -> None:
        nearest = self._checkpoint_before(step)
        if not nearest <= self._step <= step:
            self._restore(nearest)
        self._reach(step, NO_COUNTS)

    def _checkpoint_before(self, step: int) -> int:
        return next(saved for saved in reversed(self._checkpoints) if saved <= step)

    def _restore(self, step: int) -> None:
        self._emitter.restore(self._checkpoints[step])
        self._step = step

    def _reach(self, step: int, counts: NDArray[np.int64]) -> None:
        while self._step < step:
            try:
                self._go_towards(step, counts)
            except OutOfRoomError:
                room = self._emitter.room
                self._emitter.make_room(max(room, min(2 * room, MAX_PARTICLES)))
                self._restore(self._checkpoint_before(self._step))
                if room >= MAX_PARTICLES:
                    raise InputError(f"the emitter needs more than {MAX_PARTICLES:,} particles") from None

    def _go_towards(self, step: int, counts: NDArray[np.int64]) -> None:
        """Run to `step`, the next action or the next checkpoint, whichever comes first."""
        emitter, here = self._emitter, self._step
        if here == _UNBUILT:
            emitter.construct(self._advance_ms, self._scale)
            there = 0
        else:
            following = bisect_right(self._action_steps, here)
            checkpoint = (here // self._spacing + 1) * self._spacing
            there = min(step, checkpoint, *self._action_steps[following : following + 1])
            emitter.play(there - here, self._frame_ms, counts[here + 1 : there + 1])
        for action in self._actions.get(there, ()):
            getattr(emitter, to_snake(action.call))(*action.args)
        counts[there : there + 1] = emitter.alive
        self._step = there
        if there % self._spacing == 0 and there > next(reversed(self._checkpoints)):
            self._save()

    def _save(self) -> None:
        """Keep a checkpoint, and thin them all out whenever there are too many."""
        self._checkpoints[self._step] = snapshot = self._emitter.snapshot()
        self.checkpoint_bytes += _size(snapshot)
        while len(self._checkpoints) > 2 and (
            len(self._checkpoints) > MAX_CHECKPOINTS or self.checkpoint_bytes > MAX_CHECKPOINT_BYTES
        ):
            self._spacing *= 2
            for step in [step for step in self._checkpoints if step > 0 and step % self._spacing]:
                self.checkpoint_bytes -= _size(self._checkpoints.pop(step))


def _size(snapshot: Snapshot) -> int:
    return sum(part.nbytes for part in snapshot)


def warm_up() -> None:
    """Compile the simulation, or load it from numba's cache."""
    Simulation(Preset(config={}), (), seed=0, rate=60, x=0, y=0).at(1)
