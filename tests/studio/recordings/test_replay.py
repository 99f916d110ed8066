import random

import numpy as np
import pytest

from studio.audio.mixer import mix
from studio.base.time import MS, SECOND
from studio.flow.build import build_timeline
from studio.flow.trace import trace
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.recordings.rows import log_rows
from studio.recordings.session import LIVE_ROUNDS
from studio.timeline.log import Drop, Marker, Skip, Switches, Take
from studio.timeline.nodes import Particles
from tests.clip_making import keys, with_clip, with_old_rows, with_row
from tests.samples import sample
from tests.studio.recordings.visits import Visit

GAMES = pytest.mark.parametrize("template", TEMPLATES)


def lingering(template):
    """With cues that outlast their round, or never end, or fire in the next."""
    project = sample(template)
    sound, emitter = project.asset_keys("sound")[0], next(iter(project.emitters()))
    slide = {"duration_ms": 9000, "x": {"end": 40}}
    rows = [
        {"anchor": "loading.end", "action": "loop_sound", "target": sound},
        {"anchor": "ready.start", "action": "start_emitter", "target": emitter},
        {"anchor": "ready.start", "offset_ms": 1500, "action": "stop_emitter", "target": emitter},
        {"anchor": "ready.end", "action": "play_sound", "target": sound, "fade_out_ms": 900},
        {"anchor": "ready.start", "action": "tween", "target": "balance", "tween": slide},
    ]
    rows = [{"id": f"lingers_{n}", "offset_ms": 0, "on_skip": "ring_out"} | row for n, row in enumerate(rows)]
    sections = [
        {"name": "in", "ms": 1200},
        {"name": "stay", "ms": 700, "fill": "loop"},
        {"name": "out", "ms": 2500},
    ]
    clip = {
        "parameters": {"amount": {"type": "money", "sample": 1}},
        "sections": sections,
        "marks": {"beat": 1500, "late": 4000},
        "layers": {"sum": {"text": {"words": "{amount}"}}, "it": {"drives": "hud_bar"}},
        "tracks": {"it.y": keys((0, None), (4400, 30))},
    }
    project = edited(
        with_old_rows(project, *rows), {("layout", "layers", "note"): {"depth": 40, "holds_clips": True}}
    )
    project = with_clip(clip, project=project)
    project = with_row(project, id="note", anchor="ready.start", target="note", on_skip="ring_out")
    project = with_row(project, action="stop_clip", anchor="cue.note", offset_ms=2300, target="note")
    for mark in ("beat", "late", "end"):
        project = with_row(project, action="play_sound", clip=None, anchor=f"cue.note.{mark}", target=sound)
    return project


def retimed(project, factor):
    changes = {
        ("timing", "phases", name, "durations", key): ms * factor
        for name, phase in project.timing.phases.items()
        for key, ms in phase.durations.items()
    }
    popups = project.vocabulary.popups.values()
    return edited(
        project, changes | {("timing", "phases", each.phases[-1], "dismiss"): "press" for each in popups}
    )


def looks(timeline, time):
    """A cue's id counts the cues before it, which a part of a session has fewer of."""
    cued = {name for name, layer in timeline.project.layout.layers.items() if layer.cued}
    return [so_far(node)._replace(id="") if node.layer in cued else node for node in timeline.frame(time)]


def so_far(node):
    """Without a stop that is yet to come, and that a later press may call off."""
    content = node.content
    if isinstance(content, Particles) and (content.stop_step or 0) > content.step:
        return node._replace(content=content._replace(stop_step=None))
    return node


@GAMES
@pytest.mark.parametrize("seed", range(3, 6))
def test_a_saved_part_replays_as_it_was_shown(template, seed, tmp_path):
    project = (sample(template), lingering(template), retimed(lingering(template), 0.5))[seed % 3]
    visit, chance = Visit(project, seed).play(6), random.Random(seed)
    visit.press()  # The last is still in progress.
    session, count = visit.session, chance.randint(1, 7)
    recording = visit.save(count, tmp_path / "part.winrec")
    replay = build_timeline(recording.recorded, recording.take(recording.recorded))
    whole = build_timeline(project, Take(log=tuple(session.log), seed=seed, open=True))
    origin = session.rounds[-count].at

    assert [phase.path for phase in replay.phases] == [p.path for p in whole.phases if p.start >= origin]
    near_wagers = [wager + ms * MS for wager in replay.wagers for ms in (0, 3, 150, 900, 2000)]
    for time in (*near_wagers, *(chance.randrange(replay.end) for _ in range(60))):
        live = next(timeline for since, timeline in reversed(visit.shown) if since <= origin + time)
        assert looks(replay, time) == looks(live, origin + time) == looks(whole, origin + time)
        heard = mix(replay.sounds, visit.clips, time, 2400)
        assert np.array_equal(heard, mix(whole.sounds, visit.clips, origin + time, 2400))
        assert np.array_equal(heard[:1], mix(live.sounds, visit.clips, origin + time, 1))


@GAMES
@pytest.mark.parametrize("seed", range(2))
def test_retimed_or_interrupted_it_has_the_same_outcome(template, seed, tmp_path):
    project = sample(template)
    recording = Visit(project, seed).play(4).save(3, tmp_path / "part.winrec")

    def outcome(project, **options):
        timeline = build_timeline(project, recording.take(project, **options))
        markers = sum(isinstance(entry, Marker) for entry in timeline.take.log)
        return trace(timeline, "")["final"], timeline.awaited, markers

    expected = outcome(project)
    assert expected[0]["wagers"] == 3
    assert outcome(retimed(project, 3)) == outcome(retimed(project, 0.3)) == expected
    assert outcome(project, switches=Switches(fast=True), answer_delay=5 * SECOND) == expected
    assert outcome(project, entries=[Skip(at=700 * MS), Drop(at=2 * SECOND)]) == expected


@GAMES
def test_only_the_latest_rounds_are_laid_out_and_the_log_keeps_all(template):
    visit = Visit(sample(template), 1).play(12)
    session = visit.session
    assert max(len(timeline.wagers) for _, timeline in visit.shown) == LIVE_ROUNDS + 1
    listed = session.rows_from(-(10**18))
    assert listed == log_rows(session.lay_out(visit.project, visit.options, 0))
    assert len(session.timeline.wagers) == 12
