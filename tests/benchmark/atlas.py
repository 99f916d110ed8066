"""A large atlas: importing it, and drawing particles from it."""

from functools import partial
from math import isqrt

import numpy as np
from PIL import Image

from tests.benchmark.machine import winstage
from tests.benchmark.rows import growth
from tests.referencing import new_project

FRAME = 128


def import_seconds(folder, area):
    side, chance = isqrt(area), np.random.default_rng(area)
    blotches = Image.fromarray(chance.integers(0, 256, (side // 16, side // 16, 4), np.uint8))
    blotches.resize((side, side)).save(sheet := folder / f"{area}.png", compress_level=1)
    root, _ = new_project(folder / str(area))
    return winstage("asset", "import", root, sheet, "--key", "coins", "--grid", FRAME, FRAME).seconds


def capture_seconds(folder, area):
    moment = ("--scenario", "win", "--phase", "win", "--from", 2000)
    return winstage("capture", folder / str(area), *moment, "-o", folder / "frame.png").seconds


def measure(folder):
    sizes = [(f"{side} px", side * side) for side in (1280, 4096)]
    growth(f"`asset import` an atlas of {FRAME} px frames", partial(import_seconds, folder), *sizes)
    growth("`capture` a frame of the spill from it", partial(capture_seconds, folder), *sizes)
