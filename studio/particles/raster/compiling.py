"""How the rasteriser's kernels are compiled.

numba's cache watches only the file that a kernel is in. After changing code that `bands.draw_bands`
calls in another file, touch bands.py.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It runs without the GIL."""
    compiled: _Function = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    return compiled


def step(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. It must never be given NaN."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    compiled: _Function = numba.njit(error_model="numpy", fastmath={"nnan", "nsz"}, **options)(function)
    return compiled
