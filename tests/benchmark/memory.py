"""The most memory that `winstage capture` takes for ten minutes of play, beside five seconds."""

from studio.project.storage import file_text
from tests.benchmark.inputs import cascading_round
from tests.benchmark.machine import winstage
from tests.benchmark.rows import target
from tests.referencing import new_project


def measure(folder):
    root, _ = new_project(folder / "game", "slot")
    (root / "scenarios/long.json").write_text(file_text(cascading_round(5, free_spins=150)), encoding="utf-8")
    capture = ("capture", root, "--scenario", "long", "-o", folder / "a.mp4")
    winstage(*capture, "--to", 100)  # Compiling, if there is any to do, would swell the baseline.
    short, long = winstage(*capture, "--to", 5000), winstage(*capture, "--to", 600_000, "--fps", 1)
    target(
        "Memory to capture ten minutes, at 1 frame a second",
        f"{long.megabytes:.0f} MB",
        f"five seconds at 60, {short.megabytes:.0f} MB",
        f"{long.megabytes / short.megabytes - 1:+.0%}",
        ("+20%", long.megabytes <= 1.2 * short.megabytes),
    )
