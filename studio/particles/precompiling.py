"""Compiling the kernels side by side, after an installation or an upgrade. Imports no numba."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING
from zlib import crc32

from studio.base.user_folders import USER_FOLDERS

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

_WARM_UPS = ("studio.particles.simulation:warm_up", "studio.particles.raster.layer:warm_up")
_compilers: list["BaseProcess"] = []


def warm_up() -> None:
    """Load the kernels from numba's cache, and compile any that it lacks."""
    for name in _WARM_UPS:
        resolve_name(name)()


def start_compiling() -> None:
    """Unless this installation has compiled them before."""
    if not _record().exists():
        from multiprocessing import get_context

        for name in _WARM_UPS:
            _compilers.append(get_context("spawn").Process(target=_compile, args=(name,), daemon=True))
            _compilers[-1].start()


def is_compiling(patience_s: float | None = 0) -> bool:
    for compiler in _compilers:
        compiler.join(patience_s)
    if any(each.is_alive() for each in _compilers):
        return True
    if _compilers and not any(each.exitcode for each in _compilers):
        with suppress(OSError):
            _record().parent.mkdir(parents=True, exist_ok=True)
            _record().touch()
    _compilers.clear()
    return False


def _compile(name: str) -> None:
    gc.disable()
    resolve_name(name)()
    os._exit(0)  # Taking the compiler apart would keep the window waiting.


def _record() -> Path:
    """Only a hint, since asking numba would take too long: `warm_up` makes good a wrong one."""
    installed = Path(sys.executable if getattr(sys, "frozen", False) else __file__)
    whose = f"{sys.prefix} {installed} {installed.stat().st_mtime_ns} {os.environ.get('NUMBA_CACHE_DIR')}"
    return USER_FOLDERS.user_cache_path / "compiled" / f"{crc32(os.fsencode(whose)):08x}"


if __name__ == "__main__":
    start_compiling()
    is_compiling(patience_s=None)
