"""What a clip shows at a time."""

import math
import random

import numpy as np
import pytest

from studio.base.errors import InputError
from studio.base.time import from_ms, to_ms
from studio.timeline.clips.drawing import Drawing
from tests.clip_making import BOX, keys, nodes_at, run_of, with_clip, with_row
from tests.samples import played

MONEY = {"amount": {"type": "money", "sample": 0}, "bet": {"type": "money", "sample": 100}}
SECTIONS = [
    {"name": "intro", "ms": 200},
    {"name": "loop", "ms": 100, "fill": "loop"},
    {"name": "outro", "ms": 300},
]


def xs(track, *times, clip=None, **options):
    run = run_of({"layers": {"box": BOX}, "tracks": {"box.x": track}} | (clip or {}), **options)
    return [round(nodes_at(run, ms)["box"].x - run.at.x, 4) for ms in times]


@pytest.mark.parametrize(
    ("key", "half_way"),
    [
        ({}, 50),
        ({"ease": "Quad.easeIn"}, 25),
        ({"ease": "Hold"}, 0),
        ({"ease": "Back.easeIn", "overshoot": 3}, -25),  # t²((s + 1)t − s)
        ({"ease": [0.25, 0.1, 0.25, 1]}, 80.2403),  # CSS's `ease`
    ],
)
def test_a_key_is_reached_by_its_ease(key, half_way):
    track = {"keys": [{"ms": 100, "value": 0}, {"ms": 300, "value": 100} | key]}
    assert xs(track, 0, 200, 300, 900) == [0, half_way, 100, 100]


def test_a_track_repeats_and_yoyos_at_its_own_pace():
    assert xs(keys((0, 0), (100, 10), repeat=1), 50, 150, 250) == [5, 5, 10]
    assert xs(keys((0, 0), (100, 10), yoyo=True), 50, 175, 250) == [5, 2.5, 0]
    stretched = {"lengths": {"main": from_ms(9000)}}
    assert xs(keys((0, 0), (100, 10), repeat=-1, yoyo=True), 8175, **stretched) == [2.5]


def test_sections_stretch_or_loop_and_fast_play_halves_them():
    track, clip = keys((0, 0), (600, 600)), {"sections": SECTIONS}
    lengths = {"intro": from_ms(400), "loop": from_ms(250)}
    assert xs(track, 100, 430, 530, 750, 950, clip=clip, lengths=lengths) == [50, 230, 230, 400, 600]
    assert xs(track, 50, 300, clip=clip, fast=True) == [100, 600]
    assert xs(track, 50, clip=clip | {"fast": False}, fast=True) == [50]


def test_a_shake_depends_on_the_seed_alone_and_keeps_within_its_keys():
    track, times = keys((0, 20), (1000, 0), shake={}), range(0, 1001, 10)
    one, again, other = (xs(track, *times, seed=seed) for seed in (1, 1, 2))
    assert one == again != other and one[-1] == 0 and max(one) > 8 and min(one) < -8
    assert all(abs(x) <= 20 * (1 - ms / 1000) for x, ms in zip(one, times, strict=True))


def test_a_path_bows_between_a_parameter_and_a_stage_layer():
    path = [{"ms": 0, "value": {"parameter": "from"}}, {"ms": 400, "value": "balance", "bend": 0.25}]
    clip = {"parameters": {"from": {"type": "place", "sample": [0, 0]}}, "layers": {"box": BOX}}
    clip["tracks"] = {"box.place": {"keys": path}}
    run = run_of(clip, {"from": (120, 288)})
    assert [(nodes_at(run, ms)["box"].x, nodes_at(run, ms)["box"].y) for ms in (0, 200, 400)] == [
        (120, 288),
        (220, 488),
        (120, 688),
    ]
    upright = nodes_at(run_of(clip, orientation="portrait"), 400)["box"]
    assert (upright.x, upright.y) == (128, 1167)


def test_keys_follow_a_layer_to_its_portrait_place_unless_they_have_their_own():
    moved = {"layers": {"box": BOX | {"portrait": {"x": 50}}}}
    assert xs(keys((0, 0), (100, 10)), 100, clip=moved, orientation="portrait") == [60]
    own = keys((0, 0), portrait=[{"ms": 0, "value": 7}])
    assert xs(own, 0, clip=moved, orientation="portrait") + xs(own, 0, clip=moved) == [7, 0]


def matrix(x=0, y=0, angle=0, scale_x=1, scale_y=1, shear=0, pivot_x=0, pivot_y=0):
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    steps = [[[1, 0, x], [0, 1, y]], [[cos, -sin, 0], [sin, cos, 0]], [[1, shear, 0], [0, 1, 0]]]
    steps += [[[scale_x, 0, 0], [0, scale_y, 0]], [[1, 0, -pivot_x], [0, 1, -pivot_y]]]
    return np.linalg.multi_dot([np.array([*step, [0, 0, 1]]) for step in steps])


@pytest.mark.parametrize("seed", range(20))
def test_a_tree_of_layers_multiplies_out_as_matrices_do(seed):
    chance, layers, wanted = random.Random(seed), {}, matrix(640, 360)
    for depth in range(4):
        pose = {
            name: chance.choice([0, chance.uniform(-200, 200)])
            for name in ("x", "y", "angle", "pivot_x", "pivot_y")
        }
        pose |= {name: chance.choice([1, 2, chance.uniform(0.2, 3)]) for name in ("scale_x", "scale_y")}
        flip, scale = chance.random() < 0.3, chance.choice([1, 0.5])
        layers[f"n{depth}"] = (
            BOX
            | pose
            | {"flip_x": flip, "scale": scale, "alpha": 0.5, "parent": f"n{depth - 1}" if depth else None}
        )
        sizes = {"scale_x": pose["scale_x"] * scale * (-1 if flip else 1), "scale_y": pose["scale_y"] * scale}
        wanted = wanted @ matrix(**pose | sizes)
    node = nodes_at(run_of({"layers": layers}), 0)["n3"]
    drawn = matrix(node.x, node.y, node.angle, node.zoom * node.scale_x, node.zoom * node.scale_y, node.shear)
    assert np.allclose(drawn, wanted) and node.alpha == 1 / 16


def test_text_shows_money_and_rolls_up():
    text = {"text": {"words": "WIN {amount} ({amount:digits})"}}
    clip = {
        "parameters": MONEY,
        "layers": {"t": text},
        "tracks": {"t.roll": keys((0, 0), (1000, 1, "Quad.easeIn"))},
    }
    run = run_of(clip, {"amount": 123456})
    assert [nodes_at(run, ms)["t"].content.text for ms in (500, 1000)] == [
        "WIN £308.64 (308.64)",
        "WIN £1,234.56 (1,234.56)",
    ]


def test_a_count_marks_each_tier_and_a_track_starts_on_those_marks():
    clip = {
        "parameters": MONEY,
        "tiers": {"section": "main"},
        "layers": {"t": {"text": {"words": "{tier} {count}"}}},
    }
    clip["tracks"] = {"t.scale@tier_up": keys((0, 2), (100, 1)), "t.tint@reached_mega": keys((0, "#ff0000"))}
    run = run_of(clip, {"amount": 5500}, "slot")
    marks = {name: [*map(to_ms, times)] for name, times in run.marks.items()}
    assert (marks["reached_big"], marks["tier_up"], marks["counted"]) == ([3500], [6000, 8500], [11000])
    assert "reached_epic" not in marks
    shown = [nodes_at(run, ms)["t"] for ms in (1750, 6050, 8500, 11000)]
    assert [each.content.text for each in shown] == [
        "BIG WIN £7.50",
        "SUPER WIN £30.40",
        "MEGA WIN £50.00",
        "MEGA WIN £55.00",
    ]
    assert [(each.scale_x, each.tint) for each in shown] == [
        (1, 0xFFFFFF),
        (1.5, 0xFFFFFF),
        (2, 0xFF0000),
        (1, 0xFF0000),
    ]


def test_frames_can_be_asked_for_in_any_order():
    layers = {
        "g": {},
        "box": BOX | {"parent": "g"},
        "still": BOX,
        "coins": {"emitter": {"preset": "coin_spill"}, "parent": "g"},
    }
    tracks = {
        "g.angle": keys((0, 0), (300, 90), repeat=-1),
        "coins.emitting": keys((0, False), (200, True), (500, False)),
    }
    run, times = run_of({"layers": layers, "tracks": tracks}), [from_ms(ms) for ms in range(0, 1000, 50)]
    drawing = Drawing(run)
    shuffled = {time: drawing.nodes(time) for time in random.Random(1).sample(times, len(times))}
    assert shuffled == {time: Drawing(run).nodes(time) for time in times}
    assert drawing.emitting("coins") == [(from_ms(200), from_ms(500))]


def test_a_row_plays_a_clip_with_the_win_and_a_skip_leaves_its_final_pose():
    clip = {
        "parameters": MONEY,
        "layers": {"t": {"text": {"words": "{amount}"}}, "hud": {"drives": "hud_bar"}},
    }
    clip |= {
        "tracks": {"hud.y": keys((0, 0), (1000, -100))},
        "sounds": {"s": {"key": "card_flip", "at": 600}},
    }
    project = with_row(with_clip(clip), anchor="win.start", target="board")
    whole = played(project=project)
    start = whole.find_phase("win").start
    skipped = played(project=project, skips_ms=[to_ms(start) + 300])

    def seen(timeline, ms):
        nodes = timeline.frame(start + from_ms(ms))
        texts = [(node.content.text, node.y) for node in nodes if node.id.startswith("board.fx")]
        return texts, next(node.y for node in nodes if node.layer == "hud_bar")

    assert (seen(whole, 500), seen(whole, 1500)) == (([("£3.50", 200)], 638), ([], 588))
    assert seen(skipped, 300) == ([], 588)
    flips = [
        [to_ms(cue.start - start) for cue in each.sounds if cue.key == "card_flip" and cue.start > start]
        for each in (whole, skipped, played(project=project, mute=True))
    ]
    assert flips == [[600], [], []]


def test_a_looping_section_lasts_until_its_stop_row():
    project = with_row(with_clip({"sections": SECTIONS}), anchor="win.start", target="board")
    assert [to_ms(each.end - each.start) for each in played(project=project).clips] == [600]
    project = with_row(project, anchor="win.start", offset_ms=2000, target="board", action="stop_clip")
    assert [to_ms(each.end - each.start) for each in played(project=project).clips] == [2300]


@pytest.mark.parametrize(
    ("clip", "message"),
    [
        ({"tracks": {"nobody.x": keys((0, 0))}}, "tracks.nobody.x: there is no layer"),
        ({"tracks": {"box.words": keys((0, "a"))}}, "tracks.box.words: a solid has no 'words'"),
        ({"tracks": {"box.x": keys((0, "far"))}}, "tracks.box.x: the key at 0 ms should be a number"),
        ({"tracks": {"box.x": keys((9, 0), (1, 0))}}, "tracks.box.x: the key at 1 ms comes after"),
        ({"tracks": {"box.x": keys((0, 0, "Wobbly"))}}, "tracks.box.x.keys.0.ease"),
        ({"tracks": {"box.x@never": keys((0, 0))}}, "there is no mark 'never'"),
        ({"layers": {"a": {"parent": "b"}, "b": {"parent": "a"}}}, "layers.a: its parents go round"),
        ({"layers": {"t": {"text": {"words": "{sum}"}}}}, "layers.t: mentions {sum}"),
        ({"layers": {"t": {"on": "moon"}}}, "clips/fx.json: layers.t: there is no stage layer 'moon'"),
    ],
)
def test_a_bad_clip_is_named_with_its_track_and_its_cause(clip, message):
    with pytest.raises(InputError) as raised:
        with_clip({"layers": {"box": BOX}} | clip)
    assert message in str(raised.value) and "clips/fx.json" in str(raised.value)
