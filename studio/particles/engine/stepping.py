"""The emitter's frame."""

from collections.abc import Callable
from typing import TypeAlias

from studio.particles.engine.births import emit
from studio.particles.engine.layout import Array, Machine
from studio.particles.engine.order import reverse, sort

# Frames of the game; frames of `advance`, which emit regardless and are not drawn; one emission at once.
PLAY, SKIP, BURST = range(3)

Stepper: TypeAlias = Callable[[Machine, int, int, float, Array, Array], int]


def stepper(update: Callable[[Machine, float], None], stamp: int = 0) -> Stepper:
    """`update` moves the live particles on. numba's cache notices a change of `stamp`."""

    def run(machine: Machine, mode: int, steps: int, frame_ms: float, burst: Array, counts: Array) -> int:
        """Run `steps` frames, writing the number alive after each into `counts` if that is not empty.

        `burst` is the count, x and y of every emission, with NaN for those that the config decides.
        """
        emitter = machine.emitter[0]
        delta_ms = frame_ms * emitter.time_scale
        for step in range(steps):
            emissions = 1 if mode == BURST else 0
            running = mode == SKIP or (mode == PLAY and emitter.active)
            flowing = running and (mode == SKIP or emitter.emitting)
            if running:
                # Until its first frame, an emitter thinks that it stands at the origin.
                emitter.world_x, emitter.world_y = emitter.x, emitter.y
                emitter.world_scale_x, emitter.world_scale_y = emitter.scale_x, emitter.scale_y
                update(machine, delta_ms)
            if flowing and emitter.frequency == 0:
                emissions = 1
            elif flowing and emitter.frequency > 0:
                emitter.flow_ms -= delta_ms
                while emitter.flow_ms <= 0:
                    emissions += 1
                    emitter.flow_ms += emitter.frequency

            older = emitter.alive
            for _ in range(emissions):
                emit(machine, burst[0], burst[1], burst[2])
            if emitter.full:
                break
            if not emitter.newest_on_top and emitter.alive > older:
                reverse(machine.alive, 0, emitter.alive)
                reverse(machine.alive, emitter.alive - older, emitter.alive)

            if flowing and mode == PLAY:
                if emitter.duration > 0:
                    emitter.elapsed_ms += delta_ms
                if 0 < emitter.duration <= emitter.elapsed_ms or 0 < emitter.stop_after <= emitter.attempts:
                    emitter.emitting = False
            # Drawing sorts the list itself, so the order carries over to later frames.
            if mode == PLAY and emitter.visible and emitter.sort_sign:
                column, sign = emitter.sort_column, emitter.sort_sign
                sort(machine.alive, emitter.alive, machine.spare, machine.particles, column, sign)
            if len(counts):
                counts[step] = emitter.alive
            elif not flowing and emitter.alive == 0:
                break
        return stamp

    return run
