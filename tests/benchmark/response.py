"""From an edit, or a seek to anywhere, to the window's pixels."""

import random
from functools import partial
from statistics import median, quantiles

from studio.base.time import SECOND, frame_start
from tests.benchmark.inputs import longest_bonus
from tests.benchmark.rows import duration, target
from tests.benchmark.window import REFRESH_S, Paints, run, studio

TRIES = 40


async def respond(window, name, span, at, path, values):
    """`path` is dragged through `values` with the playhead `at`. Seeks land anywhere in `span`."""
    transport, document, paints = window.bench.transport, window.bench.document, Paints(window)
    transport.pause()

    async def seconds(action, arguments):
        return list(
            zip(*[await paints.seconds_to_pixels(partial(action, each)) for each in arguments], strict=True)
        )

    frame = median((await seconds(transport.seek, (at + frame_start(n, 60) for n in range(TRIES))))[0])
    document.begin_drag()
    edits = await seconds(lambda value: document.edit("Tune", {path: value}), values)
    document.end_drag(keep=False)
    seeks = await seconds(transport.seek, random.Random(1).sample(range(*span), TRIES))
    for work, (times, whole) in ((f"An edit of `{path[-1]}`", edits), ("A seek", seeks)):
        slow, allowed = quantiles(times, n=10)[-1], max(3 * frame, REFRESH_S)
        target(
            f"{work} to the pixels, {name}",
            f"{duration(slow)} (median {duration(median(times))}; whole window {duration(median(whole))})",
            f"a playing frame, {duration(frame)}",
            f"{slow / frame:.1f} frames",
            (duration(allowed), slow <= allowed),
            ("one refresh", slow <= REFRESH_S),
        )


async def _measure():
    async with studio() as window:
        win = window.bench.transport.timeline.find_phase("win")
        gravity = ("presets", "coin_spill", "config", "gravityY")
        span = win.start, win.end
        await respond(window, "the spill", span, win.start + 2 * SECOND, gravity, range(301, 301 + TRIES))
    name, scenario = longest_bonus()
    async with studio("slot") as window:
        window.bench.programme.play_round("bonus", scenario)
        timeline = window.bench.transport.timeline
        stops = [phase for phase in timeline.phases if phase.name == "reel_stop"]
        at, gap = stops[len(stops) // 2].start, ("timing", "phases", "reel_stop", "durations", "gap_ms")
        await respond(window, name, (0, timeline.end), at, gap, range(101, 101 + TRIES))


def measure(_folder):
    run(_measure())
