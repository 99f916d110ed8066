"""The parts' settings move what they say they do, and a studio's own part plays."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flow.reels.symbols import read_board
from studio.project.edits import edited
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.samples import played, sample, winstage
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
    with pytest.raises(InputError, match=r"reels\.motion\.bounce_ease: is not one of Phaser's eases"):
        setting("reels", motion__bounce_ease="Wobble")


def test_a_card_has_its_size_and_leaves_the_shoe_as_is_set():
    shoe = {"shoe__inside_x": -10, "shoe__inside_y": 20, "shoe__lip_x": -110, "shoe__lip_y": 20}
    project = setting("cards", card__width=56, card__height=76, shoe__slide_ease="Quad.easeIn", **shoe)
    timeline = played("win", project)
    halfway = timeline.find_phase("hole").start + 350 * MS
    (card,) = [node for node in timeline.frame(halfway) if node.layer == "flying_cards"]
    assert (card.x, card.y, card.content.width, card.content.height) == (1150 - 10 - 25, 90, 56, 76)


MANUAL = (Path(__file__).parents[3] / "docs/modules.md").read_text("utf-8")
DIE = MANUAL.partition("```python\n")[2].partition("```")[0]
TAKE_IN = """
    import sys
    from pathlib import Path

    from studio.project.changes.parts import take_part
    from studio.project.edits import edited
    from studio.project.storage import load_project, save_project

    saved = load_project(root := Path(sys.argv[1]))
    project = edited(saved, take_part(saved, root, "die"))
    roll = {"phase": "roll", "steps": [{"do": "die.roll", "given": {"face": 5}}]}
    after = {"phase": "rolled", "details": {"face": "die.face"}, "steps": [{"wait": "show_ms"}]}
    row = {"id": "clack", "anchor": "roll.thrown", "action": "play_sound", "target": "tick"}
    changes = {
        ("flow", "routines", "after_result", "steps"): [roll, after],
        ("flow", "parts", "die", "size"): 99,
        ("timing", "cues", len(project.timing.cues)): row,
    }
    save_project(edited(project, changes), root, saved)
"""


def test_a_studios_own_part_plays_and_one_that_is_missing_or_broken_is_named(tmp_path):
    (package := tmp_path / "site").mkdir()
    (package / "die_part.py").write_text(DIE)
    (record := package / "die_part-1.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: die-part\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[winstage.parts]\ndie = die_part:PART\n")
    installed = os.environ | {"PYTHONPATH": os.pathsep.join([str(package), *sys.path])}
    create_project(root := tmp_path / "game", "slot")
    subprocess.run([sys.executable, "-c", textwrap.dedent(TAKE_IN), root], env=installed, check=True)

    def trace(**options):
        done = winstage("trace", root, "--scenario", "line-win", **options)
        return json.loads(done.stdout), done.stderr

    whole, said = trace(env=installed)
    phases = {each["name"]: each for each in whole["phases"]}
    assert (phases["roll"]["end_ms"] - phases["roll"]["start_ms"], phases["rolled"]["face"], said) == (
        700,
        5,
        "",
    )

    rest, said = trace()
    assert "step 1.1" in said and "the part 'die' is not installed" in said
    assert rest["final"] == whole["final"]
    project = edited(load_project(root), {("flow", "routines", "round", "about"): "Edited without the part."})
    assert (project.flow.parts["die"], project.timing.of("roll").durations) == (
        {"size": 99},
        {"roll_ms": 700},
    )

    (package / "die_part.py").write_text("import nowhere\n")
    assert "the part 'die' cannot be loaded: ModuleNotFoundError" in trace(env=installed)[1]
