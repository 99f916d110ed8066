import os
import subprocess
import sys

_NEXT_LAUNCH = """
from numba.core import event
from studio.particles import precompiling

precompiling.start_compiling()
assert not precompiling.is_compiling()
with event.install_recorder("numba:compile") as recorder:
    precompiling.warm_up()
assert not recorder.buffer, recorder.buffer[0]
"""


def test_what_other_processes_have_compiled_is_not_compiled_again(tmp_path):
    caches = os.environ | {name: str(tmp_path / name) for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")}
    for arguments in (["-m", "studio.particles.precompiling"], ["-c", _NEXT_LAUNCH]):
        subprocess.run([sys.executable, *arguments], env=caches, check=True)
