"""Late frames while the sample scenarios play in the real window."""

import asyncio
import os
from collections import Counter

from studio.base.time import SECOND
from tests.benchmark.rows import target
from tests.benchmark.window import Paints, late_frames, run, studio
from ui.window.docks import DOCKS, TUNE

LONGEST_EXCERPT = 3 * SECOND
LEAD_IN = SECOND // 2
"""Played but not counted, so that an excerpt is come to as in play, and not by a seek."""


def excerpts(timeline, seen):
    """The phases whose like has not been played yet, or else the last. With `--whole`, all of them."""
    phases = [phase for phase in timeline.phases if 0 <= phase.start < phase.end <= timeline.end]
    if os.environ.get("BENCHMARK_WHOLE"):
        return [(phase.name, phase.start, phase.end) for phase in phases]
    new = {phase.name: phase for phase in reversed(phases) if phase.name not in seen}
    seen.update(new)
    chosen = sorted(new.values(), key=lambda phase: phase.start) or phases[-1:]
    return [(phase.name, phase.start, min(phase.end, phase.start + LONGEST_EXCERPT)) for phase in chosen]


def show_next_panels(window, turn):
    """The docks of one area are tabs, so they take turns in front."""
    for area in {dock.area for dock in DOCKS}:
        tabs = [dock.title for dock in DOCKS if dock.area == area and TUNE in dock.workspaces]
        window.docks[tabs[turn % len(tabs)]].raise_()


async def play_scenarios(window, late, due):
    bench, paints, seen = window.bench, Paints(window), set()
    transport = bench.transport
    transport.set_looping(False)
    for turn, scenario in enumerate(bench.document.project.scenarios):
        bench.programme.play_scenario(scenario)
        transport.pause()
        show_next_panels(window, turn)
        await asyncio.sleep(0.4)
        reached = None
        for name, start, end in excerpts(transport.timeline, seen):
            if start != reached:
                transport.seek(start - LEAD_IN)
                await paints.playing_until(lambda start=start: transport.time >= start)
            if transport.time < (reached := end):
                missed, count = late_frames(await paints.playing_until(lambda end=end: transport.time >= end))
                late[name] += missed
                due[name] += count


async def _measure():
    for size in ((1366, 768), (2560, 1440)):
        late, due = Counter(), Counter()
        for template in ("cards", "slot"):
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
