"""A running emitter: Phaser's methods on a `Machine`, and snapshots of it."""

import math
from typing import TypeAlias

import numpy as np

from studio.particles.engine import layout as at
from studio.particles.engine.layout import Array, Machine
from studio.particles.engine.stepping import BURST, PLAY, SKIP, Stepper
from studio.particles.limits import FRAME_MS
from studio.particles.state import ParticleState

Snapshot: TypeAlias = tuple[Array, ...]

NO_COUNTS = np.empty(0, np.int64)
_AS_CONFIGURED = np.full(3, math.nan)
_SHOWN = np.array([at.X, at.Y, at.SCALE_X, at.SCALE_Y, at.ROTATE, at.ALPHA, at.TINT, at.FRAME, at.SERIAL])


class OutOfRoomError(Exception):
    """The machine has too few rows. Its state is spoilt until a snapshot is restored."""


class Emitter:
    def __init__(self, machine: Machine, stepper: Stepper) -> None:
        self._machine, self._stepper = machine, stepper
        self._fields = machine.emitter[0]

    @property
    def alive(self) -> int:
        return int(self._fields["alive"])

    @property
    def finished(self) -> int:
        """How many have come to the end of their lives, even if they are still held."""
        left_ms = self._machine.particles[self._machine.alive[: self.alive], at.LIFE_LEFT]
        return int(self._fields["born"] - np.count_nonzero(left_ms > 0))

    @property
    def is_spent(self) -> bool:
        return not (self.alive or self._fields["emitting"])

    @property
    def room(self) -> int:
        return len(self._machine.particles)

    def state(self, sort: bool = False) -> ParticleState:
        live = self._machine.particles.take(self._machine.alive[: self.alive], axis=0)
        if sort and (sign := self._fields["sort_sign"]):
            live = live[np.argsort(sign * live[:, self._fields["sort_column"]], kind="stable")]
        x, y, scale_x, scale_y, angle, alpha, tint, frame, serial = live.T[_SHOWN]
        return ParticleState(
            x, y, scale_x, scale_y, angle, alpha, tint, frame.astype(np.int32), serial.astype(np.int32)
        )

    def snapshot(self) -> Snapshot:
        emitter, ops, zones, particles, alive, pool, numbers, *_ = self._machine
        made, pooled = self._fields["made"], self._fields["pooled"]
        records = (array.view(np.uint8) for array in (emitter, ops, zones))
        rows = particles[:made], alive[: self.alive], pool[:pooled]
        return tuple(part.copy() for part in (*records, *rows, numbers))

    def restore(self, snapshot: Snapshot) -> None:
        for array, saved in zip(self._machine, snapshot, strict=False):
            array.view(saved.dtype)[: len(saved)] = saved

    def make_room(self, room: int) -> None:
        """Replace the rows with `room` blank ones; restore a snapshot next."""
        alive, pool, spare = np.empty((3, room), np.uint32)
        particles = np.empty((room, self._machine.particles.shape[1]))
        self._machine = self._machine._replace(particles=particles, alive=alive, pool=pool, spare=spare)

    def construct(self, advance_ms: float, scale: float) -> None:
        """The end of Phaser's constructor, and what a game can do only after it: scaling, and wells."""
        self.fast_forward(advance_ms)
        self._reset_counters()
        self.set_scale(scale)
        self._fields["wells"] = len(self._machine.wells)

    def play(self, steps: int, frame_ms: float, counts: Array = NO_COUNTS) -> None:
        self._run(PLAY, steps, frame_ms, _AS_CONFIGURED, counts)

    def _run(self, mode: int, steps: int, frame_ms: float, burst: Array, counts: Array = NO_COUNTS) -> None:
        self._stepper(self._machine, mode, steps, frame_ms, burst, counts)
        if self._fields["full"]:
            raise OutOfRoomError

    def _set(self, **fields: float) -> None:
        for name, value in fields.items():
            self._fields[name] = value

    def _reset_counters(self) -> None:
        self._set(flow_ms=self._fields["frequency"], elapsed_ms=0, attempts=0)
        self._set(zone=0, zone_births=0, choice=0, choice_births=0)

    def assign(self, key: str, *numbers: float) -> None:
        """Set a plain number of the emitter, or in place of each number of an op's form."""
        if key in at.PLAIN_KEYS:
            self._fields[at.PLAIN_KEYS[key]] = numbers[0]
            return
        op = self._machine.ops[at.OP_KEYS.index(key)]
        op["start"], op["end"] = numbers[0], numbers[-1]
        self._machine.numbers[op["first"] : op["first"] + op["count"]] = numbers[: op["count"]]
        if op["form"] == at.FIXED:
            op["latest"] = numbers[0]

    # From here on, each is Phaser's method of the same name.

    def start(self, advance_ms: float = 0, duration_ms: float | None = None) -> None:
        if not self._fields["emitting"]:
            self.fast_forward(advance_ms)
            self._set(emitting=True)
            self._reset_counters()
            if duration_ms is not None:
                self._set(duration=duration_ms)

    def stop(self, kill: bool = False) -> None:
        if kill and self._fields["emitting"]:
            self.kill_all()
        self._set(emitting=False)

    def kill_all(self) -> None:
        pooled, alive = self._fields["pooled"], self.alive
        self._machine.pool[pooled : pooled + alive] = self._machine.alive[:alive][::-1]
        self._set(pooled=pooled + alive, alive=0)

    def pause(self) -> None:
        self._set(active=False)

    def resume(self) -> None:
        self._set(active=True)

    def explode(self, count: float = math.nan, x: float = math.nan, y: float = math.nan) -> None:
        self._set(frequency=-1)
        self._reset_counters()
        self.emit_particle(count, x, y)

    def emit_particle(self, count: float = math.nan, x: float = math.nan, y: float = math.nan) -> None:
        self._run(BURST, 1, 0.0, np.array([count, x, y], np.float64))

    def emit_particle_at(self, x: float = math.nan, y: float = math.nan, count: float = math.nan) -> None:
        self.emit_particle(count, x, y)

    def fast_forward(self, time_ms: float) -> None:
        # Summed as Phaser sums it, since the residue can add a frame.
        steps, total_ms = 0, 0.0
        while total_ms < time_ms:
            steps, total_ms = steps + 1, total_ms + FRAME_MS
        if steps:
            self._run(SKIP, steps, FRAME_MS, _AS_CONFIGURED)

    def flow(self, frequency: float, count: float = 1, stop_after: int | None = None) -> None:
        self._set(emitting=False, frequency=frequency)
        self.set_quantity(count)
        if stop_after is not None:
            self._set(stop_after=stop_after)
        self.start()

    def set_frequency(self, frequency: float, quantity: float = 0) -> None:
        self._set(frequency=frequency, flow_ms=max(frequency, 0))
        if quantity:
            self.set_quantity(quantity)

    def set_quantity(self, quantity: float) -> None:
        """Only a fixed or stepped quantity takes any notice."""
        op = self._machine.ops[at.QUANTITY]
        if op["form"] == at.FIXED:
            op["start"] = quantity
        elif op["form"] == at.STEPPED:
            step = (op["end"] - op["start"]) / op["steps"]
            op["counter"] = step * math.floor(quantity / step + 0.5) if step else quantity

    def set_emit_zone(self, index: int) -> None:
        self._set(zone=index if index < len(self._machine.emit_zones) else 0)

    def set_visible(self, visible: bool) -> None:
        self._set(visible=visible)

    def set_position(self, x: float = 0, y: float | None = None) -> None:
        self._set(x=x, y=x if y is None else y)

    def set_scale(self, x: float = 1, y: float | None = None) -> None:
        self._set(scale_x=x, scale_y=x if y is None else y)

    def set_particle_gravity(self, x: float, y: float) -> None:
        self._set(gravity_x=x, gravity_y=y)
