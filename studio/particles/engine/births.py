"""One emission, and the birth of each of its particles."""

import math

from studio.particles.engine import layout as at
from studio.particles.engine.frames import choose_frame
from studio.particles.engine.layout import Array, Machine, Struct, compiled
from studio.particles.engine.values import at_birth
from studio.particles.engine.zones import kills, place


@compiled
def _at_limit(emitter: Struct) -> bool:
    # maxParticles counts pooled objects too, so once it is reached nothing is emitted again.
    return bool(0 < emitter.max_made <= emitter.made or 0 < emitter.max_alive <= emitter.alive)


@compiled
def emit(machine: Machine, count: float, x: float, y: float) -> None:
    """Add particles to the end of the live list. NaN leaves `count`, `x` or `y` to the config."""
    emitter = machine.emitter[0]
    if _at_limit(emitter):
        return
    if math.isnan(count):
        count = at_birth(machine.ops[at.QUANTITY], emitter, machine.numbers)
    for _ in range(math.ceil(count)):
        if emitter.pooled:
            emitter.pooled -= 1
            row = machine.pool[emitter.pooled]
        elif emitter.made == len(machine.particles):
            emitter.full = True
            return
        else:
            row = emitter.made
            emitter.made += 1
            for column in range(machine.particles.shape[1]):
                machine.particles[row, column] = 0.0
        particle = machine.particles[row]
        choose_frame(particle, emitter, machine.animations, machine.numbers)
        if len(machine.emit_zones):
            place(particle, emitter, machine.emit_zones, machine.numbers)
        if _fire(particle, emitter, machine.ops, machine.death_zones, machine.numbers, x, y):
            machine.alive[emitter.alive] = row
            emitter.alive += 1
        else:
            machine.pool[emitter.pooled] = row
            emitter.pooled += 1
        if emitter.stop_after > 0:
            emitter.attempts += 1
        if 0 < emitter.stop_after <= emitter.attempts or _at_limit(emitter):
            return


@compiled
def _fire(
    particle: Array, emitter: Struct, ops: Array, death_zones: Array, numbers: Array, x: float, y: float
) -> bool:
    """Give a particle its values, unless a death zone turns it back half way."""
    for key in range(at.QUANTITY):
        if key == at.VELOCITY_X and len(death_zones) and particle[at.DELAY] == 0:
            world_x = particle[at.X] * emitter.world_scale_x + emitter.world_x
            world_y = particle[at.Y] * emitter.world_scale_y + emitter.world_y
            if kills(death_zones, numbers, world_x, world_y):
                return False
        op = ops[key]
        given = x if key == at.X else y if key == at.Y else math.nan
        if not op.used:
            continue
        if math.isnan(given):
            value = at_birth(op, emitter, numbers)
            if op.column:
                particle[op.column], particle[op.column + 1] = value, op.end - value
        else:
            value = given + at_birth(op, emitter, numbers) if op.form == at.STEPPED else given
        # A position is added to the zone's point, or to wherever a killed particle was left.
        particle[key] = particle[key] + value if key <= at.Y else value

    if emitter.one_scale:
        particle[at.SCALE_Y] = particle[at.SCALE_X]
    if emitter.one_speed:
        particle[at.VELOCITY_Y] = particle[at.VELOCITY_X]
    if emitter.radial:
        radians = particle[at.DIRECTION] * (math.pi / 180)
        particle[at.VELOCITY_X] = math.cos(radians) * abs(particle[at.VELOCITY_X])
        particle[at.VELOCITY_Y] = math.sin(radians) * abs(particle[at.VELOCITY_Y])
    elif emitter.moves_to:
        seconds = particle[at.LIFESPAN] / 1000
        particle[at.VELOCITY_X] = (particle[at.TARGET_X] - particle[at.X]) / seconds
        particle[at.VELOCITY_Y] = (particle[at.TARGET_Y] - particle[at.Y]) / seconds
    particle[at.LIFE_LEFT], particle[at.LIFE_FRACTION] = particle[at.LIFESPAN], 0.0
    particle[at.SERIAL] = emitter.born
    emitter.born += 1
    return True
