"""From an edit in the window to a linked game in Chromium, which shares the machine and has no GPU.

Filling a whole canvas without a GPU takes many refreshes. So each game is also timed with its canvas cut to a
corner, which leaves all of its other work as it is.
"""

import asyncio
import time
from itertools import count, islice
from statistics import median, quantiles

from studio.handoff.pack import export_pack
from tests.benchmark.rows import duration, target
from tests.benchmark.window import run, studio, until
from tests.runtime.engines import ENGINES
from tests.runtime.example_game import example_game

TRIES = 20
ALLOWED_S = 0.25
_VALUES = count(301)
CLIPS = {"cards": "win", "slot": "big_win"}
# Each frame's callback runs after the engine's, which was asked for earlier.
_WATCH = """([preset, isCut]) => {
  if (isCut) Object.assign(document.querySelector('canvas'), { width: 128, height: 72 });
  window.drawn = {};
  window.frames_ms = [];
  requestAnimationFrame(function look(now) {
    drawn[show.data.presets[preset].config.gravityY] ??= Date.now() / 1000;
    frames_ms.push(now);
    requestAnimationFrame(look);
  });
}"""
_DRAWN = """async (page, value) => {
  await page.waitForFunction((value) => drawn[value], value, { polling: 100 });
  return page.evaluate((value) => drawn[value], value);
}"""
_FRAMES = "() => frames_ms.slice(1).map((now, at) => (now - frames_ms[at]) / 1000)"


async def _follow(window, game, engine, template, is_cut):
    document = window.bench.document
    preset = next(iter(document.project.presets))
    await asyncio.to_thread(game.open, engine, CLIPS[template])
    await asyncio.to_thread(game.paste_link, window.live.address.line)
    await asyncio.to_thread(game.ask, _WATCH, [preset, is_cut])
    times = []
    for value in islice(_VALUES, TRIES):
        began = time.time()
        assert document.edit("Tune", {("presets", preset, "config", "gravityY"): value})
        times.append(await asyncio.to_thread(game.do, _DRAWN, value) - began)
    slow, frame = quantiles(times, n=10)[-1], median(await asyncio.to_thread(game.ask, _FRAMES))
    target(
        f"An edit to the linked game's frame, `{CLIPS[template]}` in `{engine}`"
        + (", filling a corner" if is_cut else ""),
        f"{duration(slow)} (median {duration(median(times))})",
        f"a frame of the game, {duration(frame)}",
        f"{slow / frame:.1f} frames",
        (duration(ALLOWED_S), slow <= ALLOWED_S),
    )


async def _measure(folder):
    for template in CLIPS:
        async with studio(template) as window:
            document = window.bench.document
            export_pack(document.root, document.project, folder / template, draft=True)
            window.live.turn_on()
            await until(lambda: window.live.address)
            with example_game(folder / template) as game:
                for engine in ENGINES:
                    await _follow(window, game, engine, template, is_cut=True)
                await _follow(window, game, "phaser3", template, is_cut=False)


def measure(folder):
    run(_measure(folder))
