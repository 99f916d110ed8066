"""`ref compare`, from its start to its exit, against the length of the recording."""

from studio.project.storage import load_project
from tests.benchmark.machine import winstage
from tests.benchmark.rows import duration, growth, target
from tests.referencing import new_project
from tests.screen_recordings import Screen, build, reference_of, retimed

FULL_HD = Screen((1920, 1080), (160, 140, 1600, 900), fps=60, crf=23)
CASES = (
    ("a round of cards", "cards", "win", {"flop.rest_ms": 500}, None, (-900, None)),
    ("a Big Win's hold, full of coins", "slot", "big-win", {}, "big_win_hold", (14_000, 19_000)),
)


def seconds(root, ref_id, video):
    return winstage("ref", "compare", root, ref_id, video, "--no-keep", statuses=(0, 1)).seconds


def measure(folder):
    for title, template, scenario, durations, phase, span in CASES:
        root, project = new_project(folder / template, template)
        ref_id = reference_of(root, project, scenario, phase).id
        clean = folder / f"{template}-clean.mp4"
        truth = build(root, retimed(project, durations), scenario, clean, *span, size=(960, 540))
        taken = seconds(root, ref_id, FULL_HD.record(clean, folder / f"{template}.mp4"))
        length = truth.end_ms / 1000
        target(
            f"`ref compare` of {title}, at 1080p60",
            duration(taken),
            f"the recording, {duration(length)}",
            f"{length / taken:.1f}× as fast",
            ("1×", taken <= length),
        )

    def after_a_lead_in(length_s):
        root = folder / "cards"
        screen = Screen(lead_ms=(length_s - 15) * 1000)
        video = screen.record(folder / "cards-clean.mp4", folder / f"{length_s}.mp4")
        return seconds(root, reference_of(root, load_project(root), "win").id, video)

    growth("`ref compare`, by the recording's length", after_a_lead_in, ("20 s", 20), ("120 s", 120))
