"""A clip, a preset or a stage layer takes its uses along."""

import pytest

from studio.base.errors import InputError
from studio.presets import preset_edits
from studio.project.changes.clip_timing import remove_mark, rename_mark
from studio.project.changes.clips import delete_clip, duplicate_clip, rename_clip
from studio.project.changes.cue_edits import change_row, duplicate_rows, find_row, rename_row
from studio.project.changes.effects import add_clip, change_clip
from studio.project.changes.emitters import add_emitter, remove_emitter
from studio.project.edits import edited
from tests.clip_making import BOX, keys, with_clip, with_row
from tests.samples import played, sample

LOOP = {
    "sections": [{"name": "stay", "ms": 900, "fill": "loop"}],
    "marks": {"beat": 250},
    "layers": {"box": BOX},
}


@pytest.fixture
def project():
    project = with_clip(LOOP)
    project = edited(project, add_clip(project, "fx", "win")[1])
    sound = {"action": "play_sound", "target": "card_flip", "clip": None}
    return with_row(project, id="ding", anchor="cue.fx_play.beat", offset_ms=10, **sound)


def dings(project):
    return [cue.start for cue in played(project=project).sounds if cue.row == "ding"]


def test_a_renamed_clip_or_row_plays_as_before(project):
    renamed = edited(project, rename_clip(project, "fx", "glow"))
    renamed = edited(renamed, rename_row(renamed, "fx_play", "on"))
    assert "fx" not in renamed.clips and dings(renamed) == dings(project) != []
    assert [find_row(renamed, each).clip for each in ("on", "fx_stop")] == ["glow", "glow"]


def test_a_deleted_clip_takes_its_rows_and_layer_and_what_hung_on_it_keeps_its_time(project):
    left = edited(project, delete_clip(project, "fx"))
    assert (left.clips, left.layout, left.timing.cues[:-1]) == (
        sample().clips,
        sample().layout,
        sample().timing.cues,
    )
    assert dings(left) == dings(project)[:1]


def test_rows_follow_a_mark_that_is_renamed_or_removed(project):
    popup = edited(project, {("clips", "win", "marks"): {"beat": 100}})
    popup = edited(popup, change_row(popup, "ding", anchor="win.beat"))
    for before, clip in ((project, "fx"), (popup, "win")):
        assert dings(edited(before, rename_mark(before, clip, "beat", "pulse"))) == dings(before)
        assert dings(edited(before, remove_mark(before, clip, "beat"))) == dings(before)[:1] != []


def test_copies_are_their_own(project):
    name, changes = duplicate_clip(project, "fx")
    copied = edited(project, changes)
    copied = edited(copied, change_clip(copied, "fx_play", name))
    assert find_row(copied, "fx_stop").clip == name == "fx_2"
    twice = edited(project, duplicate_rows(project, ["fx_play", "ding"])[0])
    assert find_row(twice, "ding_2").anchor == "cue.fx_play_2.beat"


def test_the_symbol_table_follows_a_clip():
    project = sample("slot")
    name = project.symbols.defaults(project.clips)["win"]
    renamed = edited(project, rename_clip(project, name, "shine"))
    assert renamed.symbols.defaults(renamed.clips)["win"] == "shine"
    deleted = edited(renamed, delete_clip(renamed, "shine"))
    assert deleted.symbols.defaults(deleted.clips)["win"] is None


@pytest.mark.parametrize("new_name", ["FX", "taken", "a/b"])
def test_a_name_that_cannot_be_had_is_refused(project, new_name):
    project = with_clip({}, name="taken", project=project)
    with pytest.raises(InputError, match=new_name):
        edited(project, rename_clip(project, "fx", new_name))


def test_a_preset_is_renamed_in_clips_and_not_deleted_under_them():
    project = edited(sample(), {("presets", "spare"): sample().presets["coin_spill"]})
    project = with_clip({"layers": {"coins": {"emitter": {"preset": "spare"}}}}, project=project)
    with pytest.raises(InputError, match="the clip fx"):
        preset_edits.delete(project, "spare")
    assert edited(project, preset_edits.rename(project, "spare", "rain")).clips["fx"].presets() == {
        "coins": "rain"
    }


def test_clips_do_without_a_stage_layer_that_is_removed():
    clip = {
        "parameters": {"to": {"type": "place", "sample": "extra"}},
        "layers": {"box": BOX | {"on": "extra"}, "it": {"drives": "extra"}},
        "tracks": {"it.x": keys((0, 0), (9, 5)), "box.place": keys((0, [0, 0]), (9, "extra"))},
    }
    project = with_clip(clip, project=edited(sample(), add_emitter(sample(), "extra", "coin_spill", "win")))
    project = with_row(project, id="go", anchor="win.start", target="balance", arguments={"to": "extra"})
    left = edited(project, remove_emitter(project, "extra"))
    clip = left.clips["fx"]
    assert ([*clip.layers], [*clip.tracks]) == (["box"], ["box.place"])
    path = clip.tracks["box.place"]
    assert (path.keys[-1].value, path.portrait[-1].value) == ((640, 360), (360, 640))
    assert find_row(left, "go").arguments == {"to": (640, 360)}
