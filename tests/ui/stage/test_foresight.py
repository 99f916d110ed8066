import random

import numpy as np

from studio.base.time import SECOND
from studio.particles.engine.emitter import Emitter
from ui.drawing.renderer import StageRenderer


def test_a_paused_stage_gets_ready_for_a_seek_and_shows_the_same_pixels(open_studio, monkeypatch):
    studio = open_studio("slot")
    studio.bench.programme.play_scenario("big-win")
    steps, play = [], Emitter.play

    def counted(emitter, count, *rest):
        steps.append((emitter, count))
        play(emitter, count, *rest)

    monkeypatch.setattr(Emitter, "play", counted)
    studio.transport.pause()
    timeline, scene = studio.timeline, studio.window.stage.renderer.scene
    (spill,) = timeline.emitters
    late = spill.stop - 1
    assert late - spill.start > 4 * SECOND
    (coins,) = (node for node in timeline.frame(late) if node.layer == spill.name)
    sheet = studio.document.media.sheet(coins.content.preset.texture)

    def surveyed():
        return scene._simulations.run_of(coins, coins.content, sheet).simulation._emitter

    def steps_run():
        return sum(count for emitter, count in steps if emitter is surveyed())

    studio.wait_until(lambda: steps_run() > coins.content.step)
    steps.clear()
    studio.transport.seek(late)
    assert 0 < steps_run() < 60

    for time in (late, *random.Random(1).sample(range(spill.start, late), 4)):
        studio.transport.seek(time)
        fresh = StageRenderer(studio.document.media, timeline.size, (1280, 720)).render(timeline.frame(time))
        assert np.abs(fresh.pixels.astype(int) - studio.window.stage.renderer.pixels).max() <= 1
