import random

import pytest

from studio.base.errors import InputError
from studio.base.time import from_ms
from studio.project.changes.copied_keys import CopiedKeys, copy_keys, paste_keys
from studio.project.changes.keys import (
    keys_of,
    move_keys,
    remove_keys,
    set_ease,
    set_key,
    stretch_keys,
    times_of,
)
from studio.project.edits import edited
from studio.timeline.clips.run import Run, Stage
from tests.clip_making import BOX, keys, with_clip

SEEDS = range(12)
LAYERS = {"box": BOX | {"x": 10, "scale": 2, "portrait": {"x": 110, "scale": 1}}, "other": BOX}


def played(project, track, ms, orientation="landscape"):
    return Run(Stage.of(project, orientation), "fx").value(*track.split("."), from_ms(ms))


def listed(project, track, orientation="landscape", clip="fx"):
    return [(key.ms, key.value) for key in keys_of(project.clips[clip].tracks[track], orientation)]


def scattered(seed):
    """A project with keys whose values all differ, and some of those keys."""
    dice, values, tracks = random.Random(seed), iter(range(100)), {}
    for name in ("box.x", "box.angle", "other.y"):
        tracks[name] = keys(*((ms, next(values)) for ms in sorted(dice.sample(range(0, 1000, 10), 6))))
    every = [(name, index) for name in tracks for index in range(6)]
    return with_clip({"layers": LAYERS, "tracks": tracks}), set(dice.sample(every, 7)), dice


def by_value(project, chosen):
    return {listed(project, track)[index][1]: listed(project, track)[index][0] for track, index in chosen}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_key_that_is_set_is_what_plays(seed):
    dice, project = random.Random(seed), with_clip({"layers": LAYERS})
    for _ in range(10):
        track, orientation = dice.choice(["box.x", "box.scale"]), dice.choice(["landscape", "portrait"])
        ms, value = dice.randrange(0, 1000, 250), dice.uniform(0, 9)
        project = edited(project, set_key(project, "fx", track, ms, value, orientation))
        assert played(project, track, ms, orientation) == pytest.approx(value)
        times = [ms for ms, _ in listed(project, track)]
        assert times == sorted(set(times))


def test_a_key_keeps_its_ease_and_own_keys_for_portrait_stay_apart():
    track = keys((0, 1), (500, 2, "Back.easeOut"), portrait=keys((0, 7))["keys"])
    project = with_clip({"layers": LAYERS, "tracks": {"box.x": track}})
    project = edited(project, set_key(project, "fx", "box.x", 500, 3))
    project = edited(project, set_key(project, "fx", "box.x", 100, 8, "portrait"))
    assert listed(project, "box.x") == [(0, 1), (500, 3)]
    assert listed(project, "box.x", "portrait") == [(0, 7), (100, 8)]
    assert project.clips["fx"].tracks["box.x"].keys[1].ease == "Back.easeOut"
    project = edited(project, remove_keys(project, "fx", {("box.x", 0), ("box.x", 1)}))
    assert listed(project, "box.x") == [(0, 10)]
    assert listed(project, "box.x", "portrait") == [(0, 7), (100, 8)]


@pytest.mark.parametrize("seed", SEEDS)
def test_moved_keys_keep_their_distances_and_stay_selected(seed):
    project, chosen, dice = scattered(seed)
    by_ms = dice.randrange(-500, 500, 10)
    changes, now = move_keys(project, "fx", chosen, by_ms)
    before = by_value(project, chosen)
    shift = max(by_ms, -min(before.values()))
    assert by_value(edited(project, changes), now) == {value: ms + shift for value, ms in before.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_stretched_keys_spread_about_the_fixed_time(seed):
    project, chosen, _ = scattered(seed)
    first = min(times_of(project.clips["fx"], chosen, "landscape"))
    changes, now = stretch_keys(project, "fx", chosen, first, 1.5)
    wanted = {value: first + (ms - first) * 1.5 for value, ms in by_value(project, chosen).items()}
    assert by_value(edited(project, changes), now) == wanted


def test_a_moved_key_takes_the_place_of_one_at_its_time():
    project = with_clip({"layers": LAYERS, "tracks": {"box.x": keys((0, 1), (100, 2), (200, 3))}})
    changes, now = move_keys(project, "fx", {("box.x", 0)}, 200)
    assert (listed(edited(project, changes), "box.x"), now) == ([(100, 2), (200, 1)], {("box.x", 1)})


@pytest.mark.parametrize("seed", SEEDS)
def test_cutting_and_pasting_in_place_changes_nothing(seed):
    project, chosen, _ = scattered(seed)
    project = edited(project, set_ease(project, "fx", chosen, (0.1, 2, 0.5, 1)))
    copied = CopiedKeys.model_validate_json(copy_keys(project.clips["fx"], chosen).model_dump_json())
    cut = edited(project, remove_keys(project, "fx", chosen))
    assert sum(len(track.keys) for track in cut.clips["fx"].tracks.values()) == 11
    changes, now = paste_keys(cut, "fx", copied, min(by_value(project, chosen).values()))
    assert (edited(cut, changes).clips["fx"], now) == (project.clips["fx"], chosen)


def test_keys_go_to_another_clip_with_their_parameter_and_mark():
    source = {
        "layers": LAYERS,
        "parameters": {"far": {"type": "number", "sample": 5}},
        "marks": {"hit": 300},
        "tracks": {"box.x@hit": keys((50, 0), (150, {"parameter": "far"}), repeat=2)},
    }
    project = with_clip({"layers": {"a": BOX, "b": {}}}, name="goal", project=with_clip(source))
    copied = copy_keys(project.clips["fx"], {("box.x@hit", 0), ("box.x@hit", 1)})
    with pytest.raises(InputError, match="No layer here can take"):
        paste_keys(project, "goal", copied, 20)
    goal = edited(project, paste_keys(project, "goal", copied, 20, layers=["a", "b"]).changes).clips["goal"]
    assert (goal.marks, [*goal.parameters], [*goal.tracks]) == ({"hit": 300}, ["far"], ["a.x@hit", "b.x@hit"])
    assert ([key.ms for key in goal.tracks["b.x@hit"].keys], goal.tracks["b.x@hit"].repeat) == ([20, 120], 2)


def test_a_key_for_wherever_a_stage_layer_is_gets_a_value_once_it_is_not_first():
    project = with_clip({"layers": {"it": {"drives": ""}}, "tracks": {"it.alpha": keys((0, None), (100, 0))}})
    moved = edited(project, move_keys(project, "fx", {("it.alpha", 0)}, 200).changes)
    assert listed(moved, "it.alpha") == [(100, 0), (200, 1)]


def test_a_bad_value_is_refused_and_an_edit_shares_what_it_left():
    project, _, _ = scattered(0)
    with pytest.raises(InputError, match=r"box\.x: the key at 5 ms should be a number"):
        edited(project, set_key(project, "fx", "box.x", 5, "far"))
    before, after = (
        each.clips["fx"] for each in (project, edited(project, set_key(project, "fx", "box.x", 5, 1)))
    )
    assert after.tracks["other.y"] is before.tracks["other.y"]
    assert after.layers["box"] is before.layers["box"]
    assert len(before.tracks["box.x"].keys) == 6
