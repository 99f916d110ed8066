"""Random edits, judged against what is really rendered and mixed."""

import random
import zlib
from contextlib import suppress

import pytest

from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE_RATE
from studio.base.errors import InputError
from studio.base.time import frame_count, frame_start
from studio.flow.build import build_timeline
from studio.project.edits import edited
from studio.project.media import Media
from studio.references.restore import restore
from studio.references.staleness import Judge
from tests.random_edits import random_edit
from tests.referencing import new_project, recipe_of, recorded
from ui.drawing.renderer import StageRenderer

EDITS = 45


def output(project, recipe, media):
    timeline = build_timeline(project, recipe.replay.take_in(project))
    start, end = recipe.span.times_in(timeline)
    media.use(project.assets.assets)
    renderer, frames = StageRenderer(media, timeline.size, (160, 90)), frame_count(end - start, recipe.fps)
    times = (start + frame_start(index, recipe.fps) for index in range(frames))
    pictures = [zlib.crc32(renderer.render(timeline.frame(time)).pixels) for time in times]
    return pictures, mix(timeline.sounds, media.sound, start, frames * SAMPLE_RATE // recipe.fps).tobytes()


@pytest.mark.parametrize(
    ("template", "scenario", "phase", "first_ms", "last_ms"),
    [
        ("cards", "win", "win", 1700, 2400),
        ("cards", "tie", "turn", 0, None),
        ("slot", "big-win", "big_win", 0, 700),
    ],
)
def test_it_is_never_current_while_frames_or_samples_differ(
    qapp, tmp_path, template, scenario, phase, first_ms, last_ms
):
    root, project = new_project(tmp_path / "game", template)
    recipe = recipe_of(project, phase, scenario, first_ms, last_ms)
    version, media = recorded(root, project, recipe).current, Media(root, project.assets.assets)
    approved, chance, verdicts = output(project, recipe, media), random.Random(phase), []
    tuned = project
    while len(verdicts) < EDITS:
        with suppress(InputError):  # The edit was refused.
            judge = Judge(root, edited(tuned, edit := random_edit(chance, tuned, phase)))
            verdicts.append(stale := judge.is_stale(version))
            if not stale:
                tuned = judge.project
                assert output(tuned, recipe, media) == approved, edit
            elif sum(verdicts) <= 2:
                assert output(edited(judge.project, restore(judge, version)), recipe, media) == approved, edit
    assert 3 <= sum(verdicts) <= EDITS - 10
