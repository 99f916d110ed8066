"""Upper bounds on what a valid config asks for, and the refusal of one that asks for too much."""

import math
from collections.abc import Mapping
from typing import Any

from studio.particles.expect import refuse
from studio.particles.keys import MAX_ALIVE, Form, form_of, numbers_of, setting

# Phaser's `advance` steps at this rate whatever the display's is, and the limits assume it too.
FRAME_MS = 1000 / 60
MAX_ADVANCE_UPDATES = 100_000_000


def largest(config: Mapping[str, Any], key: str) -> float:
    """The most that the key can be at a birth."""
    value = setting(config, key)
    form, numbers = form_of(value), numbers_of(value)
    if form is Form.EASED and not value.get("random"):
        return numbers[0]
    if form is Form.RANDOM_INT or (form is Form.RANGE and value.get("int")):
        return math.ceil(max(numbers))
    return max(numbers)


def longest_life_ms(config: Mapping[str, Any], frame_ms: float) -> float:
    """In real time. Delay, life and hold each run on to the end of a frame."""
    parts = [largest(config, key) for key in ("delay", "lifespan", "hold")]
    frames = 1 + bool(parts[0]) + bool(parts[2])
    return float(sum(parts) / setting(config, "timeScale") + frames * frame_ms)


def most_alive(config: Mapping[str, Any]) -> int:
    """The most particles that the emitter's flow, or one burst, keeps alive at 60 Hz."""
    quantity = math.ceil(largest(config, "quantity"))
    advance_ms, window_ms = setting(config, "advance"), longest_life_ms(config, FRAME_MS)
    if duration_ms := setting(config, "duration"):
        window_ms = min(window_ms, advance_ms + duration_ms / setting(config, "timeScale") + 2 * FRAME_MS)
    most = quantity * _emissions(config, window_ms)
    if stop_after := setting(config, "stopAfter"):
        # The count restarts after `advance`, and each emission past it still adds one particle.
        most = min(most, stop_after * (2 if advance_ms else 1) + _emissions(config, advance_ms + FRAME_MS))
    return int(
        min(most, setting(config, "maxParticles") or most, setting(config, "maxAliveParticles") or most)
    )


def _emissions(config: Mapping[str, Any], real_ms: float) -> int:
    frequency = setting(config, "frequency")
    if frequency < 0:
        return 1
    return math.ceil(real_ms / (frequency / setting(config, "timeScale") or FRAME_MS)) or 1


def _births_per_frame(config: Mapping[str, Any]) -> int:
    return math.ceil(largest(config, "quantity")) * _emissions(config, FRAME_MS)


def frame_work(config: Mapping[str, Any]) -> int:
    """The most updates, births or empty emissions that one frame can take."""
    return max(most_alive(config), _births_per_frame(config), _emissions(config, FRAME_MS))


def check_load(config: Mapping[str, Any]) -> None:
    alive, births = most_alive(config), _births_per_frame(config)
    if max(alive, births) > MAX_ALIVE:
        asked = (
            f"keep up to {alive:,} particles alive"
            if alive >= births
            else f"emit {births:,} particles a frame"
        )
        refuse("config", f"quantity, frequency and lifespan would {asked}; the limit is {MAX_ALIVE:,}")
    advance_ms = setting(config, "advance")
    if advance_ms and frame_work(config) * advance_ms / FRAME_MS > MAX_ADVANCE_UPDATES:
        refuse("config.advance", "is too long for so many particles, and would freeze the game as it starts")
