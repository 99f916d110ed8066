"""Looking for flashing: in a video, beside `iris-pse-detection`, and in each sample by `check`.

The peer is no dependency. Install it anywhere, and have `iris` on the path or named by `WINSTAGE_IRIS`.
"""

import os
import shutil
import subprocess
from time import perf_counter

from studio.project.edits import edited
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from tests.benchmark.machine import winstage
from tests.benchmark.rows import duration, faster, target

SECONDS = 10


def measure(folder):
    for template in ("cards", "wheel", "slot"):
        create_project(folder / template, template)
    video = folder / "round.mp4"
    winstage(
        "capture", folder / "slot", "--scenario", "big-win", "--to", SECONDS * 1000, "--fps", 60, "-o", video
    )
    ours = min(winstage("flashes", video).seconds for _ in range(2))  # The first may compile.
    work = f"`flashes` on {SECONDS} s of reels and coins, 720p60"
    target(work, duration(ours), "", f"{SECONDS / ours:.1f}× real time", ("1×", ours < SECONDS))
    if iris := shutil.which(os.environ.get("WINSTAGE_IRIS", "iris")):
        began = perf_counter()
        subprocess.run([iris, video], cwd=folder, capture_output=True, check=True)
        faster(work, ours, "iris-pse-detection", perf_counter() - began, 2, 4)
    else:
        target(work, duration(ours), "iris-pse-detection is not installed")
    for template in ("cards", "wheel", "slot"):
        root = folder / template
        project = load_project(root)  # An edit, so that no earlier verdict serves.
        save_project(edited(project, {("settings", "name"): folder.name}), root, project)
        without, first, again = (
            winstage("check", root, *options).seconds for options in (["--skip-flashing"], [], [])
        )
        ours = f"{duration(first)} after an edit, then {duration(again)}"
        target(f"`check` on the {template} sample", ours, f"without flashing, {duration(without)}")
