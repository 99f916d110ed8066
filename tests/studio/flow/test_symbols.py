"""The symbol table, as a round plays it."""

import random

import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flow.build import TimelineCache
from studio.flow.trace import trace
from studio.project.edits import ABSENT, edited
from studio.project.storage import open_stored
from studio.project.templates import create_project
from studio.timeline.nodes import Art, Particles
from tests.clip_making import BOX, keys
from tests.samples import sample, take_of
from tests.studio.flow.slot_rounds import line, names, play, slot_round, spin, texts

WIN = slot_round(spin("abc abc hbc bca cab", [line(100)]))
CELL_WIDTH, CELL_HEIGHT, REELS = 164, 156, (640, 318)
"""Five reels of three rows in a room of 820 by 470, and its middle."""
SOUND = {"sounds": {"ding": {"key": "lock", "at": 100}}, "layers": {"box": BOX}}


def playing(state, clip, symbol=None):
    table = {("symbols", "rows"): [{"symbol": symbol, "clips": {state: "fx"}}] if symbol else []}
    if not symbol:
        table["symbols", "default", state] = "fx"
    return edited(sample("slot"), {("clips", "fx"): clip, **table})


def cell(timeline, time, reel, row):
    return [node for node in timeline.frame(time) if f".cell[{reel}][{row}]." in node.id]


def boxes(timeline, time):
    return [node for node in timeline.frame(time) if node.layer == "symbols" and ".box" in node.id]


def dings(timeline):
    return [cue.start for cue in timeline.sounds if cue.key == "lock"]


def with_values(*symbols):
    return slot_round(spin() | {"board": [[each] for each in symbols]})


def test_a_symbols_own_clip_fills_the_phase_at_its_cell_and_at_its_cells_size():
    slide = {"layers": {"box": BOX}, "tracks": {"box.x": keys((0, 0), (1000, 150))}}
    timeline = play(WIN, playing("win", slide, "H1"))
    phase = timeline.find_phase("line_win")
    (box,) = boxes(timeline, (phase.start + phase.end) // 2)
    assert (box.x, box.y) == pytest.approx((REELS[0] + CELL_HEIGHT / 2, REELS[1] - CELL_HEIGHT))
    assert box.zoom == pytest.approx(CELL_HEIGHT / 150)
    assert not boxes(timeline, phase.start - 1) and not boxes(timeline, phase.end)


def test_art_follows_the_value_in_whatever_order_the_rows_are():
    rows = [
        {"symbol": "M", "frame": "L1"},
        {"symbol": "M", "multiplier": 4, "frame": "H1"},
        {"symbol": "M", "multiplier": 3, "or_more": True, "frame": "H2"},
        {"symbol": "M", "multiplier": 10, "or_more": True, "frame": "H3"},
        {"prize": 5, "or_more": True, "frame": "H4"},
        {"jackpot": "grand", "frame": "H5"},
    ]
    symbols = [{"name": "M", "multiplier": each} for each in (2, 4, 5, 50)]
    symbols += [{"name": "P", "prize": 499}, {"name": "P", "prize": 500}, {"name": "J", "jackpot": "Grand"}]
    for seed in range(3):
        random.Random(seed).shuffle(rows)
        timeline = play(with_values(*symbols), edited(sample("slot"), {("symbols", "rows"): rows}))
        art = [cell(timeline, timeline.end, reel, 0)[0].content.frame for reel in range(7)]
        assert art == ["L1", "H1", "H2", "H3", "P", "H4", "H5"]
        assert trace(timeline, "1")["final"]["board"] == [[each["name"]] for each in symbols]
        assert {"×4", "4.99", "GRAND"} <= {*texts(timeline, timeline.end).values()}


@pytest.mark.parametrize("layers", [{}, {"box": BOX}, {"a": BOX | {"on": "over_symbols"}}])
def test_the_board_is_read_whatever_a_symbol_is_drawn_as(layers):
    timeline = play(slot_round(spin("ah hb")), playing("idle", {"layers": layers}, "H1"))
    assert not any(isinstance(node.content, Art) for node in cell(timeline, timeline.end, 0, 1))
    assert trace(timeline, "1")["final"]["board"] == [["L1", "H1"], ["H1", "L2"]]


def test_an_idle_keeps_moving_at_rest():
    turn = {"layers": {"box": BOX}, "tracks": {"box.angle": keys((0, 0), (1000, 100))}}
    timeline = play(WIN, playing("idle", turn, "H1"))
    rest = timeline.find_phase("line_win").end
    assert [boxes(timeline, rest + ms * MS)[0].angle for ms in (0, 250, 2300)] == pytest.approx([0, 25, 30])


@pytest.mark.parametrize(("fast", "length"), [(False, 400), (True, 200)])
def test_a_landing_starts_with_its_reel_and_outlasts_the_phase(fast, length):
    thud = {"sections": [{"name": "main", "ms": 400}], "layers": {"box": BOX}}
    timeline = play(slot_round(spin()), playing("land", thud), fast=fast)
    phase = timeline.find_phase("reel_stop")
    first, *_, last = (mark.time for mark in phase.marks["reel_land"])
    assert last + length * MS > phase.end
    times = first - 1, first + MS, last + length * MS - 1, last + length * MS
    assert [len(boxes(timeline, time)) for time in times] == [0, 3, 3, 0]


def test_nothing_lands_or_sounds_after_a_skip_of_the_stop():
    project = playing("land", SOUND)
    start = play(WIN, project).find_phase("reel_stop").start
    timeline = play(WIN, project, skips_ms=[start / MS + 10])
    assert not dings(timeline)
    assert not any(boxes(timeline, start + ms * MS) for ms in range(20, 1500, 100))


def test_a_sound_is_heard_once_for_all_the_cells_and_not_when_muted():
    timeline = play(WIN, project := playing("win", SOUND))
    assert dings(timeline) == [timeline.find_phase("line_win").start + 120 * MS]  # Stretched to 1200 ms.
    assert not dings(play(WIN, project, mute=True))
    assert not dings(play(WIN, playing("win", SOUND, "L2")))
    timeline = play(WIN, playing("land", SOUND, "H1"))
    assert dings(timeline) == [timeline.find_phase("reel_stop").marks["reel_land"][2].time + 100 * MS]


def test_each_cell_has_its_own_emitter_which_follows_an_edit_of_its_preset():
    project, cache = (
        playing("win", {"layers": {"sparks": {"emitter": {"preset": "coin_spill"}}}}),
        TimelineCache(),
    )
    for gravity in (10, 20):
        project = edited(project, {("presets", "coin_spill", "config", "gravityY"): gravity})
        timeline = cache(project, take_of(project, WIN))
        nodes = timeline.frame(timeline.find_phase("line_win").start + 300 * MS)
        sparks = [node for node in nodes if isinstance(node.content, Particles)]
        assert [node.x for node in sparks] == [REELS[0] + reel * CELL_WIDTH for reel in (-2, -1, 0)]
        assert len({node.content.seed for node in sparks}) == 3
        assert {node.content.preset.config["gravityY"] for node in sparks} == {gravity}


def test_the_editor_finds_a_symbols_clip_at_its_cell():
    timeline = play(WIN, playing("win", {"layers": {"box": BOX}}, "H1"))
    time = timeline.find_phase("line_win").start + 300 * MS
    ((drawing, own),) = [each for each in timeline.drawings_at(time) if each.drawing.run.name == "fx"]
    (box,) = boxes(timeline, time)
    assert drawing.layer_of(box) == "box"
    assert drawing.posed(own)["box"].transform.place == complex(box.x, box.y)


def test_with_no_clip_for_a_miss_its_phase_is_left_out():
    assert "anticipation_miss" in names(play("anticipation-miss"))
    project = edited(sample("slot"), {("symbols", "default", "miss"): None})
    assert "anticipation_miss" not in names(play("anticipation-miss", project))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({("clips", "wild_win"): ABSENT}, r"symbols.json.*clips.win.*no clip 'wild_win'"),
        ({("symbols", "rows"): [{"symbol": "W"}] * 2}, "a row for W already"),
        ({("symbols", "rows"): [{"frame": "W"}]}, "needs a symbol"),
        ({("symbols", "default", "wins"): "symbol_win"}, "default.wins"),
    ],
)
def test_a_mistake_in_the_table_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        edited(sample("slot"), changes)


def test_the_game_plays_with_a_broken_symbol_clip_or_with_no_table(tmp_path):
    create_project(tmp_path, "slot")
    (tmp_path / "clips/symbol_win.json").write_text("{")
    stored = open_stored(tmp_path)
    assert list(stored.broken) == ["clips/symbol_win.json"]
    (tmp_path / "symbols.json").unlink()
    for project in (stored.project, open_stored(tmp_path).project):
        timeline = play(with_values({"name": "P", "prize": 250}), project)
        assert "2.50" in texts(timeline, timeline.end).values()
