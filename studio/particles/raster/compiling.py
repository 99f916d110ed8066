"""How the rasteriser's kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from studio.particles.kernel_cache import compiled
from studio.particles.source_stamp import source_stamp

_Function = TypeVar("_Function", bound=Callable[..., Any])

# No kernel allocates, so reference counting is off: threads would contend for the counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_STAMP = source_stamp(
    *(
        f"{__package__}.{part}"
        for part in ("compiling", "mesh", "quads", "rows", "shading", "sprites", "texture")
    )
)


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It runs without the GIL."""
    function.__qualname__ += f"_{_STAMP:08x}"  # numba names its cache files after this.
    return compiled(function, **_OPTIONS)


def step(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. It must never be given NaN."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    inlined: _Function = numba.njit(fastmath={"nnan", "nsz"}, **options)(function)
    return inlined
