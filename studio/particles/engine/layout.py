"""How an emitter and its particles lie in memory."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Struct: TypeAlias = Any
Array: TypeAlias = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# Nothing compiled allocates, so reference counting is off; it would cost more than the arithmetic.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
CALLED: list[tuple[Callable[..., Any], bool]] = []
"""What `run` tells numba about, and whether each is inlined. Until then the engine is plain Python."""


def compiled(function: F) -> F:
    """Let compiled code call `function`."""
    CALLED.append((function, False))
    return function


def inlined(function: F) -> F:
    """As `compiled`, for a function that is worth no call for every particle."""
    CALLED.append((function, True))
    return function


# The keys that take a form, in the order that a birth draws random numbers for them. A key's place
# here is both its row in `Machine.ops` and its column in a particle.
OP_KEYS = (
    *("x", "y", "lifespan", "delay", "hold", "scaleX", "scaleY", "rotate"),
    *("speedX", "speedY", "angle", "moveToX", "moveToY", "accelerationX", "accelerationY"),
    *("maxVelocityX", "maxVelocityY", "bounce", "alpha", "tint", "quantity"),
)
X, Y, LIFESPAN, DELAY, HOLD, SCALE_X, SCALE_Y, ROTATE = range(8)
VELOCITY_X, VELOCITY_Y, DIRECTION, TARGET_X, TARGET_Y, ACCELERATION_X, ACCELERATION_Y = range(8, 15)
MAX_VELOCITY_X, MAX_VELOCITY_Y, BOUNCE, ALPHA, TINT, QUANTITY = range(15, 21)
# A particle's other columns. After them come two for each eased key: its start, and the way to its end.
LIFE_LEFT, LIFE_FRACTION, FRAME, SERIAL, ANIM, ANIM_PLACE, ANIM_HEADING, ANIM_CLOCK, REPEATS = range(20, 29)
FIXED_COLUMNS = 29
PLAIN_KEYS = {
    "frequency": "frequency",
    "timeScale": "time_scale",
    "gravityX": "gravity_x",
    "gravityY": "gravity_y",
}
"""Keys that are one number, which may change as it runs, each with its field of `EMITTER`."""

FIXED, LIST, STEPPED, EASED, RANGE, RANDOM_INT, CURVE, COLOURS = range(8)
STRAIGHT, BEZIER, CATMULL = range(3)
INTERPOLATIONS = {"bezier": BEZIER, "catmull": CATMULL, "catmullrom": CATMULL}
RECTANGLE, CIRCLE, ELLIPSE, LINE, TRIANGLE, EDGE = range(6)


def _record(*, floats: str, whole: str, flags: str = "", singles: str = "") -> np.dtype[np.void]:
    groups = ((floats, "f8"), (whole, "i8"), (singles, "f4"), (flags, "?"))
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    assert not any(hasattr(np.record, name) for name, _ in fields), "plain Python would read numpy's own"
    return np.dtype(fields, align=True)


# `first` and `count` always mean a run of `Machine.numbers`.
OP = _record(
    floats="start end steps counter latest ease_first ease_second",
    whole="form first count interpolation ease_family ease_direction column",
    flags="used random yoyo returning",
)
ZONE = _record(
    floats="",
    whole="figure first count total place",
    flags="yoyo returning kills_inside",
)
ANIMATION = _record(floats="frame_ms repeats", whole="first count", flags="yoyo random_frame")
EMITTER = _record(
    floats="frequency duration time_scale gravity_x gravity_y left right top bottom",
    whole=(
        "random alive pooled made born attempts stop_after max_made max_alive sort_column sort_sign "
        "zone zone_births choice_first choice_count choice_quantity choice choice_births wells"
    ),
    # Phaser keeps its counters and matrices in single precision, which moves ties by a frame.
    singles="flow_ms elapsed_ms x y scale_x scale_y world_x world_y world_scale_x world_scale_y",
    flags="emitting active visible radial moves_to newest_on_top one_speed one_scale animated cycles full",
)


class Machine(NamedTuple):
    # These change as it runs.
    emitter: Array  # one EMITTER
    ops: Array
    emit_zones: Array
    particles: Array  # one row each, alive or pooled
    alive: Array  # rows, in draw order
    pool: Array  # rows, as a stack
    numbers: Array
    # These do not.
    changing: Array  # the ops that change over life
    death_zones: Array
    animations: Array
    wells: Array  # rows of x, y, strength, and the least squared distance
    spare: Array  # room for sorting
