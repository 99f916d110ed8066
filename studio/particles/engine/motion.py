"""One update of every live particle."""

import math

from studio.base.easing import curve
from studio.particles.engine import layout as at
from studio.particles.engine.frames import animate
from studio.particles.engine.layout import Array, Machine, Struct, compiled, inlined
from studio.particles.engine.order import reverse
from studio.particles.engine.values import along_curve
from studio.particles.engine.zones import kills


@compiled
def update(machine: Machine, delta_ms: float) -> None:
    """Move the live particles on, and put those that die in the pool."""
    emitter, ops, numbers, death_zones = machine.emitter[0], machine.ops, machine.numbers, machine.death_zones
    kept, pooled = 0, emitter.pooled
    for index in range(emitter.alive):
        row = machine.alive[index]
        particle = machine.particles[row]
        left_ms = particle[at.LIFE_LEFT]
        if left_ms <= 0:
            particle[at.HOLD] -= delta_ms
            dead = particle[at.HOLD] <= 0
        elif particle[at.DELAY] > 0:
            particle[at.DELAY] -= delta_ms
            dead = False
        else:
            if emitter.animated:
                animate(particle, machine.animations, numbers, delta_ms)
            # Taken before this frame's time is subtracted, so an ease never shows its end.
            fraction = 1 - left_ms / particle[at.LIFESPAN]
            particle[at.LIFE_FRACTION] = fraction
            for key in machine.changing:
                op = ops[key]
                eased = curve(op.ease_family, op.ease_direction, op.ease_first, op.ease_second, fraction)
                if op.column:
                    particle[key] = particle[op.column + 1] * eased + particle[op.column]
                else:
                    particle[key] = along_curve(op, numbers, eased)
            if emitter.one_scale:
                particle[at.SCALE_Y] = particle[at.SCALE_X]
            particle[at.ALPHA] = _clamp(particle[at.ALPHA], 0.0, 1.0)
            world_x, world_y = _move(particle, emitter, ops, machine.wells, delta_ms)
            particle[at.LIFE_LEFT] = left_ms - delta_ms
            dead = left_ms - delta_ms <= 0 and particle[at.HOLD] <= 0
            if len(death_zones) and kills(death_zones, numbers, world_x, world_y):
                dead = True
        if dead:
            particle[at.X] = particle[at.Y] = 0.0
            machine.pool[pooled] = row
            pooled += 1
        else:
            machine.alive[kept] = row
            kept += 1
    reverse(machine.pool, emitter.pooled, pooled)
    emitter.alive, emitter.pooled = kept, pooled


@inlined
def _move(particle: Array, emitter: Struct, ops: Array, wells: Array, delta_ms: float) -> tuple[float, float]:
    """Returns the position in the world before any bounce, which is what death zones test."""
    seconds = delta_ms / 1000
    x, y, vx, vy = particle[at.X], particle[at.Y], particle[at.VELOCITY_X], particle[at.VELOCITY_Y]
    if emitter.moves_to:
        vx = (_target(ops, particle, at.TARGET_X) - x) / (particle[at.LIFE_LEFT] / 1000)
        vy = (_target(ops, particle, at.TARGET_Y) - y) / (particle[at.LIFE_LEFT] / 1000)
    vx += emitter.gravity_x * seconds + particle[at.ACCELERATION_X] * seconds
    vy += emitter.gravity_y * seconds + particle[at.ACCELERATION_Y] * seconds
    vx = _clamp(vx, -particle[at.MAX_VELOCITY_X], particle[at.MAX_VELOCITY_X])
    vy = _clamp(vy, -particle[at.MAX_VELOCITY_Y], particle[at.MAX_VELOCITY_Y])
    x, y = x + vx * seconds, y + vy * seconds

    # Bounds push back by the distance in the world, even where the emitter is scaled.
    world_x = x * emitter.world_scale_x + emitter.world_x
    world_y = y * emitter.world_scale_y + emitter.world_y
    if world_x < emitter.left or world_x > emitter.right:
        x += _clamp(world_x, emitter.left, emitter.right) - world_x
        vx *= -particle[at.BOUNCE]
    if world_y < emitter.top or world_y > emitter.bottom:
        y += _clamp(world_y, emitter.top, emitter.bottom) - world_y
        vy *= -particle[at.BOUNCE]
    particle[at.X], particle[at.Y], particle[at.VELOCITY_X], particle[at.VELOCITY_Y] = x, y, vx, vy

    for well in range(emitter.wells):
        dx, dy = wells[well, 0] - x, wells[well, 1] - y
        squared = dx * dx + dy * dy
        if squared > 0:
            pull = wells[well, 2] * delta_ms / (max(squared, wells[well, 3]) * math.sqrt(squared)) * 100
            particle[at.VELOCITY_X] += dx * pull
            particle[at.VELOCITY_Y] += dy * pull
    return world_x, world_y


@compiled
def _clamp(value: float, low: float, high: float) -> float:
    value = high if value > high else value
    return low if value < low else value


@compiled
def _target(ops: Array, particle: Array, key: int) -> float:
    """Unless the target changes over life, every particle steers for the one drawn last."""
    op = ops[key]
    return float(particle[key] if op.column or op.form == at.CURVE else op.latest)
