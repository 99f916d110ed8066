"""Late frames while the sample scenarios play in the real window."""

from collections import Counter

from studio.project.settings import TEMPLATES
from tests.benchmark.rows import target
from tests.benchmark.window import Paints, late_frames, run, studio
from ui.window.docks import DOCKS, TUNE


def show_next_panels(window, turn):
    """The docks of one area are tabs, so they take turns in front."""
    for area in {dock.area for dock in DOCKS}:
        tabs = [dock.title for dock in DOCKS if dock.area == area and TUNE in dock.workspaces]
        window.docks[tabs[turn % len(tabs)]].raise_()


async def play_scenarios(window, late, due):
    bench, paints = window.bench, Paints(window)
    transport = bench.transport
    transport.set_looping(False)
    for turn, scenario in enumerate(bench.document.project.scenarios):
        show_next_panels(window, turn)
        bench.programme.play_scenario(scenario)
        await paints.playing_until(lambda: transport.time >= 0)
        missed, count = late_frames(await paints.playing_until(lambda: not transport.playing))
        late[scenario] += missed
        due[scenario] += count


async def _measure():
    for size in ((1366, 768), (2560, 1440)):
        late, due = Counter(), Counter()
        for template in TEMPLATES:
            async with studio(template, size) as window:
                await play_scenarios(window, late, due)
        share, worst = late.total() / due.total(), "".join(name for name, _ in (+late).most_common(1))
        target(
            f"Playing the sample scenarios at {size[0]}×{size[1]}",
            f"{late.total():,} late" + (f", most in `{worst}`" if worst else ""),
            f"{due.total():,} refreshes",
            f"{share:.1%}",
            ("under 1%", share < 0.01),
            ("none", share == 0),
        )


def measure(_folder):
    run(_measure())
