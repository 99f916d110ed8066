"""Entering and leaving Animate."""

import pytest
from PySide6.QtWidgets import QApplication

from studio.base.errors import InputError
from studio.base.time import MS
from studio.play.played_scenarios import scenario_timelines
from tests.clip_making import BOX, keys

SLIDE = {"layers": {"box": BOX}, "tracks": {"box.x": keys((0, 0), (1000, 200))}}


def test_a_clip_plays_alone_with_every_panel_open_and_the_round_comes_back(studio):
    editing = studio.bench.clip_editing
    studio.document.edit("Add", {("clips", "fx"): SLIDE})
    studio.pause_at("hole", 200)
    left_at = studio.transport.time
    editing.open("fx")
    assert studio.window.workspaces.current == "Animate"
    assert studio.transport.playing
    editing.seek_key(250)
    assert (editing.key_ms, studio.transport.time) == (250, 250 * MS)
    assert [node.x for node in studio.window.stage.renderer.scene.nodes] == [690]
    editing.seek_key(1000)
    assert editing.key_ms == 1000
    assert [round(node.x) for node in studio.window.stage.renderer.scene.nodes] == [840]
    editing.seek_key(250)
    for dock in studio.window.docks.values():
        dock.show()
        dock.raise_()
        dock.widget().refresh()
        QApplication.processEvents()
    studio.keys("F5")
    assert (studio.timeline.take.clip, studio.transport.time) == (None, left_at)
    assert not studio.transport.playing


def test_in_place_the_playhead_counts_from_the_row_that_starts_it(studio):
    editing, rows = studio.bench.clip_editing, len(studio.project.timing.cues)
    row = {
        "id": "fx",
        "action": "play_clip",
        "clip": "fx",
        "target": "board",
        "anchor": "hole.start",
        "offset_ms": 100,
    }
    studio.document.edit("Add", {("clips", "fx"): SLIDE, ("timing", "cues", rows): row})
    editing.open("fx", alone=False)
    editing.seek_key(400)
    assert not editing.alone
    assert studio.transport.time == studio.timeline.find_phase("hole").start + 500 * MS
    assert editing.key_ms == 400


def test_play_by_hand_waits_while_a_clip_is_edited(studio):
    studio.document.edit("Add", {("clips", "fx"): SLIDE})
    studio.keys("F7")
    session = studio.bench.programme.session
    studio.keys("F8")
    assert studio.bench.clip_editing.alone
    studio.bench.programme.skip()
    studio.keys("F7")
    assert studio.bench.programme.session is session
    assert not [entry for entry in session.log if entry.kind == "skip"]


@pytest.mark.parametrize(("phase", "clip"), [("splash", "splash"), ("hole", "win")])
def test_it_first_opens_the_clip_on_the_stage_or_else_the_rounds_main_one(studio, phase, clip):
    studio.pause_at(phase, 200)
    studio.keys("F8")
    assert studio.bench.clip_editing.name == clip
    studio.wait_until(studio.window.play_bar.server.isHidden)
    studio.keys("F5")
    studio.wait_until(studio.window.play_bar.server.isVisible)


def test_a_clip_is_found_in_its_round_though_another_scenario_cannot_be_played(open_studio):
    studio = open_studio("slot")
    too_dear = {("scenarios", "bonus-close", "round", key): 10**7 for key in ("bet", "cost")}
    assert studio.document.edit("Raise the bet", too_dear)
    with pytest.raises(InputError):
        scenario_timelines(studio.project)
    studio.bench.clip_editing.open("bonus_intro", alone=False)
    assert studio.timeline.phase_at(studio.transport.time).name == "bonus_intro"
