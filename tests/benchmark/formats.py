"""`winstage capture` to each format, with its default size and rate."""

import subprocess
import sys
from functools import partial
from statistics import median
from time import perf_counter

from studio.capture.formats import FORMATS
from tests.benchmark.machine import winstage
from tests.benchmark.rows import duration, growth, pair
from tests.samples import sample_root


def seconds(folder, made, ms):
    span = ("--from", ms) if made.name == "png" else ("--to", ms)
    output = ("--as", made.name, "-o", folder / f"{made.name}-{ms}{made.suffix}")
    return winstage("capture", sample_root(), "--scenario", "win", "--phase", "win", *span, *output).seconds


def bare_seconds():
    began = perf_counter()
    subprocess.run([sys.executable, "-c", "import numpy, numba, PySide6.QtWidgets"], check=True)
    return perf_counter() - began


def measure(folder):
    seconds(folder, FORMATS["mp4"], 100)  # Compiles whatever is not compiled yet.
    turns = [(seconds(folder, FORMATS["png"], 2000), bare_seconds()) for _ in range(5)]
    ours, bare = map(median, zip(*turns, strict=True))
    against = f"importing numpy, numba and QtWidgets: {duration(bare)}"
    pair("`capture` one frame", duration(ours), f"{ours / bare:.1f}× the time of {against}")
    for made in FORMATS.values():
        at = "at " * (made.name == "png")
        sizes = (f"{at}0.4 s", 400), (f"{at}4 s", 4000)
        growth(f"`capture` the win: {made.title}", partial(seconds, folder, made), *sizes)
