"""The one entry to compiled code. Importing this loads numba."""

from numba.extending import register_jitable

from studio.particles.engine.layout import CALLED, OPTIONS
from studio.particles.engine.motion import update
from studio.particles.engine.stepping import Stepper, stepper
from studio.particles.kernel_cache import compiled
from studio.particles.source_stamp import source_stamp

_PARTS = ("layout", "values", "zones", "frames", "order", "births", "motion", "run")
_STAMP = source_stamp("studio.base.easing", *(f"{__package__}.{part}" for part in _PARTS))

for _function, _is_inlined in CALLED:
    register_jitable(forceinline=_is_inlined, no_cfunc_wrapper=True, no_rewrites=True, **OPTIONS)(_function)

run: Stepper = compiled(stepper(update, _STAMP), **OPTIONS)
