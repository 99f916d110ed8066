"""From starting `winstage` to the splash, beside a bare window. Both are watched on the screen."""

import os
import subprocess
import sys
from signal import SIGKILL
from statistics import median
from time import perf_counter, sleep

import numpy as np

from tests.benchmark.machine import display
from tests.benchmark.rows import duration, target

WIDTH, HEIGHT = 1366, 768
WINSTAGE = ("-m", "ui")
BARE = (
    "-c",
    f"""
from PySide6.QtWidgets import QApplication
import numpy, pyqtgraph
application = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.addItem(pyqtgraph.ImageItem(numpy.arange(256, dtype="uint8")[:, None]))
plot.setGeometry(0, 0, {WIDTH}, {HEIGHT})
plot.show()
application.exec()
""",
)
_COLOURS_OF_A_PICTURE = 24


def seconds_to_picture(folder, arguments, **environment):
    """Until the middle of a new screen shows a picture, not just a window's flat ground."""
    with display(WIDTH, HEIGHT, "-fbdir", folder) as screen:
        pixels = np.memmap(folder / "Xvfb_screen0", mode="r")[-4 * WIDTH * HEIGHT :].view(np.uint32)
        middle = pixels.reshape(HEIGHT, WIDTH)[HEIGHT // 3, WIDTH // 3 : WIDTH * 2 // 3]
        began = perf_counter()
        command, variables = [sys.executable, *arguments], os.environ | screen | environment
        with subprocess.Popen(command, env=variables, start_new_session=True) as child:
            try:
                while len(set(middle.tolist())) < _COLOURS_OF_A_PICTURE:
                    assert child.poll() is None and perf_counter() - began < 60, "it showed no picture"
                    sleep(0.005)
                return perf_counter() - began
            finally:
                os.killpg(child.pid, SIGKILL)


def measure(folder):
    subprocess.run([sys.executable, "-m", "studio.particles.precompiling"], check=True)  # As setting up does.
    turns = [[seconds_to_picture(folder, each) for each in (WINSTAGE, BARE)] for _ in range(5)]
    ours, bare = map(median, zip(*turns, strict=True))
    goals = ((f"{goal:g}×", ours <= goal * bare) for goal in (1.6, 1.3))
    against = f"a bare PySide6, numpy and pyqtgraph window, {duration(bare)}"
    target("Launch to the splash", duration(ours), against, f"{ours / bare:.2f}× the time", *goals)
