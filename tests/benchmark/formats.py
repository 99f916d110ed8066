"""`winstage capture` to each format, with its default size and rate."""

from functools import partial

from studio.capture.formats import FORMATS
from tests.benchmark.machine import winstage
from tests.benchmark.rows import growth
from tests.samples import sample_root


def seconds(folder, made, ms):
    span = ("--from", ms) if made.name == "png" else ("--to", ms)
    output = ("--as", made.name, "-o", folder / f"{made.name}-{ms}{made.suffix}")
    return winstage("capture", sample_root(), "--scenario", "win", "--phase", "win", *span, *output).seconds


def measure(folder):
    seconds(folder, FORMATS["mp4"], 100)  # Compiles whatever is not compiled yet.
    for made in FORMATS.values():
        at = "at " * (made.name == "png")
        sizes = (f"{at}0.4 s", 400), (f"{at}4 s", 4000)
        growth(f"`capture` the win: {made.title}", partial(seconds, folder, made), *sizes)
