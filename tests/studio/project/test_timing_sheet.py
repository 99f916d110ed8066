from dataclasses import replace
from pathlib import Path

import pytest

from studio.base.errors import InputError
from studio.play.timing_rows import sheet_text, timing_rows
from studio.project.changes.clips import delete_clip
from studio.project.changes.cue_edits import change_row, duplicate_rows, find_row
from studio.project.changes.effects import add_motion
from studio.project.changes.timing_sheet import pasted_table
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.project.storage import load_project
from tests.clip_making import with_clip, with_row
from tests.samples import sample


def pasted(text, project=None):
    project = project or sample()
    return edited(project, pasted_table(project, text.replace("|", "\t"))[0])


def test_normal_and_fast_times_stand_side_by_side():
    rows = {(row.phase, row.key): row for row in timing_rows(sample())}
    launch = next(row for row in rows.values() if row.cue and row.cue.anchor == "hole.card_launch")
    assert rows["hole", "stagger_ms"][4:6] == launch[4:6] == (300, 150)
    assert rows["win", "coins_stop"][4:6] == (2000, 2000)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_copied_table_pastes_back_whatever_its_case_order_and_line_ends(template):
    project = edited(sample(template), add_motion(sample(template), "hud_bar", "ready"))
    project = edited(
        project, change_row(project, "coins_stop", offset_ms=-1.125, when={"tiers": ["none", "big"]})
    )
    text = sheet_text(timing_rows(project))
    turned = "\n" + "\r\r".join("\t".join(line.split("\t")[::-1]) for line in text.upper().splitlines())
    assert pasted(turned, project) == project
    assert pasted(text, replace(sample(template), clips=project.clips)) == project


def test_a_few_columns_change_only_themselves_and_new_rows_may_come_in_any_order():
    project = pasted("row|time\nCoins Stop|3 s\n")
    assert find_row(project, "coins_stop") == find_row(sample(), "coins_stop").model_copy(
        update={"offset_ms": 3000}
    )
    project = pasted(
        "Row|Action|Target|Anchor|Gain\nb|play sound|ramp_loop|cue.A|0,5\na|Play Sound|ramp_loop|win.end"
    )
    assert (project.timing.roots()["b"][:2], find_row(project, "b").gain) == (("win", "end"), 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        ("coins_stop|5", "header: 'coins_stop' is not a column"),
        ("Row|Time\n\ncoins_stop|2,000", "row 3: .*ambiguous"),
        ("Phase|Row|Time\nhole|stagger|-1", "row 2: .*negative"),
        ("Row|Anchor\ncoins_start|cue.coins_stop", "row 2: .*depends on itself"),
        ("Row|Target\ncoins_start|nothing", "row 2: there is no emitter 'nothing'"),
        ("Row|Gain\ncoins_start|2", "row 2: .*sound"),
        ("Row|Time\ncoins_stop|1\nCOINS_STOP|2", "row 3: .*in row 2 already"),
        ("Row|Depth\ncoins_start|1\ncoins_stop|2", "row 3: Depth: an earlier row"),
        ("Row|Time\ncoins_stop|1|2", "row 2: '2' is under no heading"),
    ],
)
def test_errors_name_the_row_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        pasted(text)


def test_duplicates_hang_on_each_other_as_their_rows_do():
    project = sample("slot")
    for name, anchor in ("ramp_start", "cue.coins_start"), ("ramp_stop", "cue.coins_stop"):
        project = with_row(
            project, id=name, anchor=anchor, action="play_sound", target="ramp_loop", clip=None
        )
    changes, names = duplicate_rows(project, {"ramp_start", "coins_start", "ramp_stop"})
    anchors = {row.id: row.anchor for row in edited(project, changes).timing.cues}
    assert {name: anchors[name] for name in names} == {
        "coins_start_2": "big_win.start",
        "ramp_start_2": "cue.coins_start_2",
        "ramp_stop_2": "cue.coins_stop",
    }
    assert anchors["ramp_start"] == "cue.coins_start"


WORKED = Path(__file__).parents[2] / "fixtures/format-1-worked"
OLD_SHEET = Path(__file__).with_name("first_sheet.tsv")


def test_a_sheet_from_the_first_version_pastes_as_it_did():
    project, text = load_project(WORKED / "game"), OLD_SHEET.read_text("utf-8")
    assert pasted_table(project, text)[1:] == (0, 0)
    assert pasted(text, edited(project, delete_clip(project, "reels_kick"))).clips == project.clips
    slower = pasted("row|tween ms\nstar_in|750", project).clips["star_in"]
    assert [(key.ms, key.value, key.ease) for key in slower.tracks["layer.angle"].keys][1] == (
        750,
        20,
        "Back.easeOut",
    )
    with pytest.raises(InputError, match="more than a tween"):
        pasted(text, edited(project, {("clips", "star_in", "marks"): {"half": 250}}))
    with pytest.raises(InputError, match="no image 'flash'"):
        pasted(
            "row|action|target|anchor\nx|show image|flash|line_win.start",
            edited(project, {**delete_clip(project, "flash"), ("layout",): project.layout}),
        )


def test_a_clips_arguments_and_marks_go_through_a_sheet():
    parameters = {"to": {"type": "place", "sample": "balance"}, "title": {"type": "text", "sample": ""}}
    base = with_clip({"parameters": parameters, "marks": {"arrive": 5}})
    project = with_row(
        base, id="go", anchor="win.start", target="balance", arguments={"to": [1.5, 2], "title": 'A; "B"'}
    )
    project = with_row(project, anchor="cue.go.arrive", target="win_title")
    assert pasted(sheet_text(timing_rows(project)), base) == project
    with pytest.raises(InputError, match="row 2: Arguments: the clip has no parameter 'from'"):
        pasted("row|arguments\ngo|from=3,4", project)
