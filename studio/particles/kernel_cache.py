"""Compiled kernels, kept between runs."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba's own first imports its whole compiler, which takes 0.4 s and only compiling needs."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def compiled(function: _Function, **options: Any) -> _Function:
    """For Python to call. It runs without the GIL, and must not allocate: nothing sets up numba's heap."""
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **options)(function)
    dispatcher._cache = _Cache(function)
    return cast(_Function, dispatcher)
