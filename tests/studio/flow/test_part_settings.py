"""The parts' settings move what they say they do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flow.parts.reels.symbols import read_board
from studio.project.edits import edited
from tests.samples import played, sample
from tests.studio.flow.slot_rounds import board, line, names, slot_round, spin

SEVEN = " ".join(["abchabc"] * 7)


def setting(part, **values):
    changes = {("flow", "parts", part, *key.split("__")): value for key, value in values.items()}
    return edited(sample("slot" if part == "reels" else "cards"), changes)


def cells(timeline, time):
    """The middle of each symbol that is drawn, by its node."""
    nodes = timeline.frame(time)
    return {node.id: (node.x, node.y) for node in nodes if node.layer == "symbols" and ".symbol" in node.id}


def columns_and_rows(timeline, time):
    places = cells(timeline, time).values()
    return sorted({x for x, _ in places}), sorted({y for _, y in places})


def test_cells_and_gaps_have_the_size_that_is_set_for_the_orientation():
    project = setting(
        "reels", landscape__cell_width=100, landscape__cell_height=80, grid__reel_gap=10, grid__row_gap=4
    )
    assert columns_and_rows(played("no-win", project), -1) == ([420, 530, 640, 750, 860], [234, 318, 402])
    columns, _ = columns_and_rows(played("no-win", project, orientation="portrait"), -1)
    assert columns == [100, 230, 360, 490, 620]  # Five cells of 120 and four gaps fill 640.


@given(st.integers(0, 30), st.integers(0, 30), st.integers(400, 1200), st.integers(400, 700))
def test_fitted_cells_and_their_gaps_fill_the_room_and_no_more(across, down, width, height):
    project = setting(
        "reels",
        grid__reel_gap=across,
        grid__row_gap=down,
        landscape__room_width=width,
        landscape__room_height=height,
    )
    columns, rows = columns_and_rows(played(slot_round(spin(SEVEN)), project), -1)
    spare = width - (7 * (columns[1] - columns[0]) - across), height - (7 * (rows[1] - rows[0]) - down)
    assert 0 <= min(spare) < 7


def test_the_grids_size_stands_until_a_round_brings_its_own():
    timeline = played("no-win", setting("reels", grid__reels=6, grid__rows=4))
    assert [*map(len, read_board(timeline.frame(-1))["board"])] == [4] * 6
    assert [*map(len, read_board(timeline.frame(timeline.end))["board"])] == [3] * 5


@pytest.mark.parametrize("scenario", ["bonus-trigger", "hold-and-win", "combined"])
def test_drop_in_has_the_same_phases_and_ends_on_the_same_board(scenario):
    usual, dropping = (
        played(scenario, sample("slot")),
        played(scenario, setting("reels", motion__style="drop_in")),
    )
    assert names(usual) == names(dropping)
    assert read_board(usual.frame(usual.end)) == read_board(dropping.frame(dropping.end))


def test_with_drop_in_the_reels_empty_and_symbols_arrive_from_above_as_they_land():
    timeline = played("no-win", setting("reels", motion__style="drop_in"), delay_ms=2000)
    stop = timeline.find_phase("reel_stop")
    assert not cells(timeline, stop.start - 1)
    _, rows = columns_and_rows(timeline, timeline.end)
    landing = min(cue.start for cue in timeline.sounds if cue.key == "reel_stop")
    heights = [max(y for _, y in cells(timeline, landing - ms * MS).values()) for ms in (130, 100, 0)]
    assert heights[0] < heights[1] < heights[2] == rows[-1]


@pytest.mark.parametrize(("style", "way"), [("spinning", 1), ("drop_in", -1)])
def test_the_bounce_is_as_deep_as_is_set(style, way):
    project = setting("reels", motion__style=style, motion__bounce=0.25, motion__bounce_ease="Linear")
    timeline = played("no-win", project)
    landing = min(cue.start for cue in timeline.sounds if cue.key == "reel_stop")
    (left, *_), (top, second, _) = columns_and_rows(timeline, timeline.end)
    first_reel = [y for x, y in cells(timeline, landing + 110 * MS).values() if x == left]
    assert min(abs(y - (top + way * (second - top) / 4)) for y in first_reel) < 12


def test_a_cascade_falls_with_its_ease():
    reels = "abc abc abc bca cab"
    tumble = {"removed": [[0, 2]], "board": board("hab abc abc bca cab")}
    steps = [{"wins": [line(100)], "spin_win": 100, "tumble": tumble}]
    project = setting("reels", motion__cascade_ease="Quad.easeIn")
    timeline = played(slot_round(spin(reels, [line(100)], steps=steps)), project)
    phase = timeline.find_phase("cascade_collapse")
    start, middle = (cells(timeline, time) for time in (phase.start, (phase.start + phase.end) // 2))
    assert sorted(middle[each][1] - start[each][1] for each in start)[-3:] == [0, 156 / 4, 156 / 4]


def test_an_unknown_ease_is_refused():
    with pytest.raises(InputError, match=r"reels\.motion\.bounce_ease: '.+' is not one of Phaser's eases"):
        setting("reels", motion__bounce_ease="Wobble")


def test_a_card_has_its_size_and_leaves_the_shoe_as_is_set():
    shoe = {"shoe__inside_x": -10, "shoe__inside_y": 20, "shoe__lip_x": -110, "shoe__lip_y": 20}
    project = setting("cards", card__width=56, card__height=76, shoe__slide_ease="Quad.easeIn", **shoe)
    timeline = played("win", project)
    halfway = timeline.find_phase("hole").start + 350 * MS
    (card,) = [node for node in timeline.frame(halfway) if node.layer == "flying_cards"]
    assert (card.x, card.y, card.content.width, card.content.height) == (1150 - 10 - 25, 90, 56, 76)
