"""Emitter layers that are keyed, or that fly to a place."""

import cmath
import math

import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.project.changes.emitters import remove_layers
from studio.project.edits import edited
from studio.references.answer_cache import AnswerCache
from studio.references.content_hashes import Contents
from studio.references.fingerprint import Fingerprinter
from studio.references.outline import Spelling
from studio.timeline.clips.run import Run, Stage
from studio.timeline.nodes import Particles
from studio.timeline.simulate import simulate
from tests.clip_making import BOX, keys, nodes_at, with_clip, with_row
from tests.referencing import new_project, recipe_of
from tests.samples import played, sample
from tests.senses import media_of

# One is born every 100 ms, and lives for 490.
DRIP = {"config": {"frequency": 99.9, "lifespan": 490, "speed": 100}}
FOUR = keys((0, True), (450, False))


def _project(layers, tracks=None, **others):
    project = edited(sample(), {("presets", "drip"): DRIP, ("layout", "layers", "pot"): {"depth": 1}})
    sections = [{"name": "main", "ms": 1200}]
    clip = {"sections": sections, "layers": layers, "tracks": {"coins.emitting": FOUR} | (tracks or {})}
    return with_clip(clip | others, project=project)


def _run(project, orientation="landscape", arguments=None, **options):
    return Run(Stage.of(project, orientation), "fx", arguments, **options)


def _flying(target, **layer):
    return {"coins": {"emitter": {"preset": "drip", "fly_to": target}} | layer}


def _places(node):
    state = simulate(node, node.content, media_of(played()).sheet("coins")).at(node.content.step)
    turned = (state.x + 1j * state.y) * cmath.rect(node.zoom * node.scale_x, math.radians(node.angle))
    return complex(node.x, node.y) + turned


def _misses_by(run, target):
    """The first coin, carried on from its last two steps to the end of its life."""
    before, last = (_places(nodes_at(run, step * 1000 / 60 + 1)["coins[0]"])[0] for step in (34, 35))
    return abs(last + (last - before) * 0.4 - target)


@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
@pytest.mark.parametrize("target", ["balance", {"parameter": "to"}, {"layer": "meter"}])
def test_particles_land_on_the_target(orientation, target):
    layers = _flying(target, x=50, scale=2, angle=30) | {"meter": BOX | {"on": "balance"}}
    project = _project(layers, parameters={"to": {"type": "place", "sample": [0, 0]}})
    run = _run(project, orientation, {"to": "balance"})
    assert _misses_by(run, complex(*run.stage.spots["balance"][2:4])) < 0.01


def test_particles_land_where_a_moving_target_has_got_to_from_an_emitter_that_moves():
    tracks = {"meter.x": keys((0, 0), (400, 300)), "coins.y": keys((0, 0), (300, -200))}
    assert _misses_by(_run(_project(_flying({"layer": "meter"}) | {"meter": BOX}, tracks)), 940 + 360j) < 0.01


def test_arrivals_move_tracks_play_sounds_and_roll_up_text():
    text = {"words": "{after}", "rolls_with": "coins", "roll_from": {"parameter": "before"}}
    project = _project(
        _flying("balance") | {"meter": {"text": text}},
        {"meter.scale@coins_arrive": keys((0, 2), (50, 1))},
        parameters={"before": {"type": "money", "sample": 1000}, "after": {"type": "money", "sample": 1400}},
        sounds={"tick": {"key": "ramp_loop", "at": "coins_arrive"}},
    )
    run, times = _run(project), [600 * MS, 700 * MS, 800 * MS, 900 * MS]
    assert (run.marks["coins_arrive"], run.marks["coins_done"]) == (times, times[-1:])
    assert [sound.start for sound in run.sounds] == times
    meters = [nodes_at(run, ms)["meter"] for ms in (599, 600, 760, 899, 900)]
    assert [each.content.text[1:] for each in meters] == ["10.00", "11.00", "12.00", "13.00", "14.00"]
    assert [each.scale_x for each in meters] == [1, 2, 1, 1, 2]
    assert _run(project, fast=True).marks["coins_arrive"] == [time // 2 for time in times]


def test_a_cue_row_hangs_on_the_arrivals():
    project = with_row(_project(_flying("balance")), id="fx", anchor="win.start", target="win_plate")
    project = with_row(
        project, id="tick", anchor="cue.fx.coins_arrive", action="play_sound", target="ramp_loop", clip=None
    )
    timeline = played(project=project)
    start = timeline.find_phase("win").start
    assert [(each.start - start) / MS for each in timeline.sounds if each.row == "tick"] == [
        600,
        700,
        800,
        900,
    ]


def test_a_cue_row_hangs_on_the_arrivals_in_a_clip_that_the_flow_plays():
    layer = ("clips", "win", "layers", "coins")
    project = edited(sample(), {("presets", "drip"): DRIP, layer: _flying("balance")["coins"]})
    project = with_row(
        project, id="tick", anchor="win.coins_arrive", action="play_sound", target="ramp_loop", clip=None
    )
    timeline = played(project=project)
    win = timeline.find_phase("win")
    ticks = [each.start for each in timeline.sounds if each.row == "tick"]
    assert ticks == [*range(win.start + 600 * MS, win.end + 1, 100 * MS)] != []


def test_keys_multiply_the_preset_s_numbers():
    tracks = {"coins.config.quantity": keys((0, 1), (250, 3, "Hold")), "coins.config.speed": keys((0, 2))}
    places = _places(nodes_at(_run(_project(_flying(None), tracks)), 501)["coins[0]"])
    assert sorted(abs(places - (640 + 360j)).round()) == [20, 20, 20, 40, 40, 40, 60, 80]


def test_particles_that_keys_have_slowed_are_drawn_to_the_end_of_their_lives():
    project = _project(_flying(None), {"coins.config.timeScale": keys((0, 1), (440, 0.5, "Hold"))})
    assert len(_places(nodes_at(_run(project), 1190)["coins[0]"])) == 1


def test_a_key_counts_in_a_fingerprint_only_once_it_has_come():
    def spelled(value, ms):
        project = _project(_flying(None), {"coins.config.speed": keys((0, 1), (300, value, "Hold"))})
        return Spelling().frame(nodes_at(_run(project), ms).values())

    assert spelled(1, 200) == spelled(2, 200)
    assert len({spelled(value, 400) for value in (1, 2, 3)}) == 3


def test_a_fingerprint_hears_arrivals_that_a_preset_has_moved(tmp_path):
    """The coins are unseen, so only their sounds tell, and the first outline is still in the cache."""
    root, _ = new_project(tmp_path / "game")
    project = _project(
        _flying("balance", visible=False), sounds={"tick": {"key": "ramp_loop", "at": "coins_arrive"}}
    )
    project = with_row(project, anchor="win.start", target="win_plate")
    quicker = edited(project, {("presets", "drip", "config", "frequency"): 50})
    recipe, cache = recipe_of(project, "win", last_ms=800), AnswerCache(root)
    one, other = (
        Fingerprinter(each, Contents(root), cache).fingerprint(recipe) for each in (project, quicker)
    )
    assert one.digest != other.digest


def test_removing_the_target_layer_leaves_the_particles_flying_to_where_it_was():
    project = _project(_flying("pot"))
    project = edited(
        project,
        {
            ("layout", "layers", "pot", "portrait", "x"): 90,
            ("layout", "layers", "coin_spill", "fly_to"): "pot",
        },
    )
    project = edited(project, remove_layers(project, ["pot"], []))
    assert project.layout.layers["coin_spill"].fly_to is None
    assert _misses_by(_run(project, "portrait"), 90) < 0.01


@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_a_stage_emitter_flies_to_a_layer(orientation):
    aimed = {("presets", "coin_spill"): DRIP, ("layout", "layers", "coin_spill", "fly_to"): "balance"}
    timeline = played(project=edited(sample(), aimed), orientation=orientation)
    frames = (timeline.frame(timeline.emitters[0].start + ms * MS) for ms in (567, 584))
    before, last = (
        _places(node)[0] for nodes in frames for node in nodes if isinstance(node.content, Particles)
    )
    assert abs(last + (last - before) * 0.4 - complex(*timeline.spots["balance"][2:4])) < 0.01


@pytest.mark.parametrize(
    ("layers", "tracks", "cause"),
    [
        (_flying("nowhere"), {}, "nowhere"),
        (_flying({"layer": "nothing"}), {}, "not one of the clip's own layers"),
        (_flying({"parameter": "to"}), {}, "not a parameter"),
        (
            _flying(None) | {"sum": {"text": {"words": "1", "rolls_with": "coins"}}},
            {},
            "not an emitter that flies",
        ),
        (_flying(None), {"coins.x@coins_arrive": keys((0, 1))}, "no mark"),
        (
            _flying("balance"),
            {"coins.config.quantity@coins_arrive": keys((0, 1))},
            "cannot be changed by arrivals",
        ),
        (_flying(None), {"coins.config.speed": keys((0, 400))}, "from 0 to 20"),
    ],
)
def test_what_cannot_be_played_is_named(layers, tracks, cause):
    with pytest.raises(InputError, match=cause):
        _project(layers, tracks)
