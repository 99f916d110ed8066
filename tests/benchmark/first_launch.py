"""The very first launch, with no kernel compiled and no cache, beside the next one."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from tests.benchmark.launch import WINSTAGE, seconds_to_picture
from tests.benchmark.rows import duration, target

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
    used, unused = (
        {name: str(folder / which / name) for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")}
        for which in ("used", "unused")
    )
    first, second = seconds_to_coins(**used), median(seconds_to_coins(**used) for _ in range(3))
    against, goals = (
        f"the second, {duration(second)}",
        ((f"{goal:g}×", first <= goal * second) for goal in (3, 1.5)),
    )
    target(
        "The very first launch, until coins can be drawn",
        duration(first),
        against,
        f"{first / second:.1f}× the time",
        *goals,
    )
    first, second = (seconds_to_picture(folder, WINSTAGE, **caches) for caches in (unused, used))
    target(
        "The very first launch, to the splash",
        duration(first),
        f"the second, {duration(second)}",
        f"{first / second:.1f}× the time",
    )
