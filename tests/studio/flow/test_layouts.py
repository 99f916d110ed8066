"""A run of edits that reuses layouts gives what laying each out afresh gives."""

import gc

import pytest

from studio.flow.build import TimelineCache, build_timeline
from studio.play.scripts import scripted_log
from studio.project.edits import edited
from studio.timeline.director import Director
from studio.timeline.log import Take
from tests.samples import sample, take_of


def seen(timeline):
    times = range(timeline.start, timeline.end, (timeline.end - timeline.start) // 40)
    cues = timeline.sounds, timeline.emitters, [each.cue for each in timeline.clips]
    return timeline.phases, cues, [timeline.frame(time) for time in times]


@pytest.mark.parametrize("failed", [(), ("coin",)])
@pytest.mark.parametrize(("template", "name"), [("cards", "win"), ("slot", "big-win")])
def test_each_edit_shows_as_in_a_fresh_layout(template, name, failed):
    project, layouts = sample(template), TimelineCache()
    take = Take(log=scripted_log(project, project.scenarios[name], 0, print), failed_assets=failed)
    row = next(n for n, row in enumerate(project.timing.cues) if row.target == "coin_spill" and row.begins)
    before = layouts(project, take)
    for path, value in {
        ("presets", "coin_spill", "config", "lifespan"): 777,
        ("timing", "cues", row, "offset_ms"): 333,
        ("timing", "phases", "ready", "durations", "pause_ms"): 1234,
        ("layout", "layers", "hud_bar", "landscape", "x"): 17,
        ("settings", "currency", "symbol"): "¤",
    }.items():
        project = edited(project, {path: value})
        after = layouts(project, take)
        assert seen(after) == seen(build_timeline(project, take))
        assert failed or seen(after) != seen(before), path
        before = after
    portrait = take.model_copy(update={"orientation": "portrait"})
    assert seen(layouts(project, portrait)) == seen(build_timeline(project, portrait))


def test_a_preset_edit_lays_nothing_out_again():
    project, layouts = sample("cards"), TimelineCache()
    first, second = (
        layouts(each, Take(log=scripted_log(each, each.scenarios["win"], 0, print)))
        for each in (project, edited(project, {("presets", "coin_spill", "config", "gravityY"): 1}))
    )
    assert second.phases[0] is first.phases[0]
    assert second.cues is first.cues


@pytest.mark.parametrize(("template", "name"), [("cards", "win"), ("slot", "combined")])
def test_a_layout_is_freed_without_the_collector_even_when_it_was_retimed(template, name):
    def directors():
        return sum(type(each) is Director for each in gc.get_objects())

    project, layouts = sample(template), TimelineCache()
    take = take_of(project, name)
    gc.collect()
    gc.disable()
    try:
        before = directors()
        for ms in (100, 200, 300):
            timeline = layouts(
                edited(project, {("timing", "phases", "ready", "durations", "pause_ms"): ms}), take
            )
            assert timeline.frame(timeline.end // 2)
            assert directors() == before + 1
    finally:
        gc.enable()
