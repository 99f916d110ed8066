"""Compiling the kernels side by side, after an installation or an upgrade. Imports no numba."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING
from zlib import crc32

from studio.base.priority import give_way
from studio.base.user_folders import USER_FOLDERS

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

_ENGINE, _RASTERISER = "studio.particles.simulation:warm_up", "studio.particles.raster.layer:warm_up"
_compiler: list["BaseProcess"] = []
"""While there is one."""


def warm_up() -> None:
    """Load the kernels from numba's cache, and compile any that it lacks."""
    _run(_ENGINE)
    _run(_RASTERISER)


def start_compiling() -> None:
    """Unless this installation has compiled them before."""
    if not _record().exists():
        from multiprocessing import get_context

        _compiler.append(get_context("spawn").Process(target=_compile, daemon=True))
        _compiler[-1].start()


def is_compiling(patience_s: float | None = 0) -> bool:
    if not _compiler:
        return False
    _compiler[0].join(patience_s)
    if _compiler[0].is_alive():
        return True
    if _compiler.pop().exitcode == 0:
        with suppress(OSError):
            _record().parent.mkdir(parents=True, exist_ok=True)
            _record().touch()
    return False


def _compile() -> None:
    """The rasteriser in a second process. Only Linux can fork safely, and so load the compiler just once."""
    from multiprocessing import current_process, get_context

    give_way()
    gc.disable()
    if sys.platform == "linux":
        import numba

        numba.njit(lambda: None)()
    current_process().daemon = False  # A daemon may start no process.
    context = get_context("fork") if sys.platform == "linux" else get_context("spawn")
    (helper := context.Process(target=_run, args=(_RASTERISER,))).start()
    _run(_ENGINE)
    helper.join()
    os._exit(helper.exitcode or 0)  # Taking the compiler apart would keep the window waiting.


def _run(warming_up: str) -> None:
    resolve_name(warming_up)()


def _record() -> Path:
    """Only a hint, since asking numba would take too long: `warm_up` makes good a wrong one."""
    installed = Path(sys.executable if getattr(sys, "frozen", False) else __file__)
    whose = f"{sys.prefix} {installed} {installed.stat().st_mtime_ns} {os.environ.get('NUMBA_CACHE_DIR')}"
    return USER_FOLDERS.user_cache_path / "compiled" / f"{crc32(os.fsencode(whose)):08x}"


if __name__ == "__main__":
    start_compiling()
    is_compiling(patience_s=None)
