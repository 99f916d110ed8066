"""The very first launch, with no kernel compiled and no cache, beside the next one."""

import os
import subprocess
import sys
from time import perf_counter

from tests.benchmark.launch import WINSTAGE, seconds_to_picture
from tests.benchmark.rows import duration, pair

_UNTIL_WARM = """
from studio.particles.precompiling import start_compiling
from ui.cli.qt import require_qt
start_compiling()  # As the command does.
require_qt(need_window=True)
from tests.benchmark.window import run, studio
async def main():
    async with studio(settled=False):
        print(flush=True)
run(main())
"""


def seconds_to_coins(**environment):
    began, command = perf_counter(), [sys.executable, "-c", _UNTIL_WARM]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline(), "the window did not warm up"
        return perf_counter() - began


def measure(folder):
    for work, seconds in (
        ("Launch to the splash", lambda **caches: seconds_to_picture(folder, WINSTAGE, **caches)),
        ("Launch until coins can be drawn", seconds_to_coins),
    ):
        caches = {name: str(folder / work / name) for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")}
        first, second = seconds(**caches), seconds(**caches)
        pair(work, f"the second: {duration(second)}", f"the very first: {duration(first)}")
