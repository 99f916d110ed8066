import re
from dataclasses import replace

import pytest

from studio.base.errors import InputError
from studio.blocks.block import blocks
from studio.blocks.block_text import block_text
from studio.blocks.editing import animation_change, field_change
from studio.blocks.pasting import paste
from studio.blocks.tables import document_control, phase_sheet, popup_inventory
from studio.play.played_scenarios import scenario_timelines, showing_of
from studio.project.branches import active_phases
from studio.project.document import FlowDocument
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.project.storage import load_project
from studio.project.templates import create_project
from studio.project.written_blocks import WrittenBlocks
from studio.references.summary import ReferenceSummary
from tests.clip_making import with_old_rows
from tests.outside import shared
from tests.samples import rule_path, sample
from tests.studio.blocks.finding import block_of


def with_row(project, **row):
    return edited(project, {("timing", "cues", len(project.timing.cues)): row})


def test_labels_are_the_specs_in_its_order():
    text = shared("spec/slot-presentation-flow.txt").read_text("utf-8")
    labels = re.findall(r"^([^:\n]+): ", text[text.index("Animation ID:") : text.index("#9.")], re.MULTILINE)
    assert len(labels) == 15
    assert [field.label for field in block_of(sample(), "win").fields] == labels


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_samples_are_complete_and_within_budget(template):
    project = sample(template)
    found = blocks(project)
    assert [block.phase for block in found] == [
        name for name in project.vocabulary.phases if name not in ("placeholder", "returned")
    ]
    for block in found:
        assert not any("TODO" in field.text or not field.text for field in block.fields), block.phase
        assert not block.over_budget_ms and block.written.comment
        assert showing_of(project, block.phase).phase.name == block.phase
        assert "missing" not in block.assets.values()
    assert not any(row.open_rules for row in popup_inventory(project))
    assert [row.key for row in document_control(project) if "TODO" in row.text] == ["feature_id"]


def test_the_spill_and_its_sounds_come_from_the_timing_table():
    project = sample()
    block = block_of(project, "win")
    assert block["duration"].filled == "5000 ms"
    assert (
        block["sequence"].filled
        == "Effects: the clip win (enter, hold, leave); coin_spill at start, for 2000 ms."
    )
    stop = [row.id for row in project.timing.cues].index("coins_stop")
    longer = block_of(edited(project, {("timing", "cues", stop, "offset_ms"): 3000}), "win")
    assert longer["sequence"].text.endswith("coin_spill at start, for 3000 ms.")
    assert (
        longer["audio"].text == "ramp_loop looped from start, for 3000 ms; ramp_loop_end at start + 3000 ms"
    )


def test_rows_added_to_the_anticipation_appear_in_its_block():
    project = with_row(
        sample("slot"),
        id="sparkle",
        anchor="anticipation.start",
        offset_ms=100,
        action="start_emitter",
        target="coin_spill",
        when={"orientation": "portrait"},
    )
    project = with_row(project, id="ting", anchor="cue.sparkle", action="play_sound", target="tick")
    block = block_of(project, "anticipation")
    assert "coin_spill at start + 100 ms" in block["sequence"].text
    assert block["audio"].text.endswith("tick at start + 100 ms (only in portrait)")
    assert {"coins", "tick"} <= block.assets.keys()


def test_a_duration_gives_its_range_and_fast_play_and_is_held_to_the_budget():
    # One reel alone is a pass and a bounce; five have four gaps as well. Fast Play spares the pass.
    project = edited(sample("slot"), field_change(sample("slot"), "reel_stop", "duration", "1 s"))
    block = block_of(project, "reel_stop")
    assert block["duration"].text == (
        "350 ms for one reel (Fast Play 240 ms); "
        "plus 180 ms for each further reel that stops in order (Fast Play 90 ms); "
        "350–1070 ms in the project's scenarios; budget 1000 ms"
    )
    assert block.over_budget_ms == 70


def test_the_reference_and_the_assets_status_are_filled_in():
    project = edited(sample(), {("assets", "assets", "coins", "status"): "runtime-ready"})
    reference = ReferenceSummary("VIS-X-WIN-02", "win", "references/a.mp4", "video", "", "approved", False)
    block = block_of(project, "win", [reference])
    assert (block["reference"].text, block["link"].text) == ("VIS-X-WIN-02", "references/a.mp4")
    assert block["assets"].text.endswith("runtime-ready (coins)")
    assert re.fullmatch(
        r"Not ready: .*win_plate.* \(placeholder\); ready: coins", phase_sheet([block])[0].assets
    )
    assert block_of(project, "hole", [reference])["link"].text == "none yet"


def test_what_nobody_has_written_is_a_todo_unless_the_state_needs_nothing():
    project = replace(sample(), animations=WrittenBlocks(), document=FlowDocument())
    project = edited(
        project, {("timing", "phases", "win"): {"durations": project.timing.of("win").durations}}
    )
    assert len(block_of(project, "win").open_fields) == 6
    assert popup_inventory(project)[0].open_rules == ["open", "dismiss", "failure"]
    block = block_of(edited(project, animation_change(project, "turn", uses_standard="flop")), "turn")
    assert block["reference"].text == "N/A — uses standard flop" and not block.open_fields


@pytest.mark.parametrize(
    "switch",
    ["bonus", "hold_and_win", "expanding_wild", "cascade", "anticipation.enabled", "big_win.enabled"],
)
def test_active_phases_are_those_that_play(switch):
    project = edited(sample("slot"), {rule_path(switch): False})
    seen = {phase.name for timeline in scenario_timelines(project).values() for phase in timeline.phases}
    assert set(active_phases(project)) == seen | {"recovery"}


def test_a_scenario_that_cannot_be_played_does_not_hide_the_blocks():
    project = edited(sample("slot"), {("settings", "start_balance"): 0})
    assert block_of(project, "big_win").length[-1] == "13500 ms above 100×"


def test_the_two_files_may_be_absent_and_an_unknown_phase_is_named(tmp_path):
    create_project(root := tmp_path / "game", "cards")
    (root / "document.json").unlink()
    assert load_project(root).document == FlowDocument()
    (root / "animations.json").write_text('{"phases": {"wni": {}}}')
    with pytest.raises(InputError, match=r"animations\.json: line 1: phases\.wni: is not a phase"):
        load_project(root)


def test_a_budget_is_held_to_the_longest_tier_though_no_scenario_reaches_it():
    project = edited(sample("slot"), field_change(sample("slot"), "big_win", "duration", "12 s"))
    assert block_of(project, "big_win").over_budget_ms == 1500


def test_many_effects_are_a_list_in_which_a_shake_is_one_line_and_it_pastes_back():
    project = sample()
    for step in range(40):
        tween = {"duration_ms": 25, "xy"[step % 2]: {"end": step % 5}}
        row = {"anchor": "win.start", "offset_ms": 100 + 25 * step, "target": "win_plate", "tween": tween}
        project = with_old_rows(project, row | {"action": "tween"})
    block = block_of(project, "win")
    assert (
        ";\n  - coin_spill at start, for 2000 ms;\n"
        "  - win_plate at start + 100 ms, changing x, y in 40 steps over 1000 ms.\n"
    ) in block_text(block)
    pasted = paste(project, blocks(project), block_text(block), "win")
    assert (pasted.changes, pasted.reports) == ({}, [])


def test_a_run_of_ticks_is_told_once():
    (audio,) = (each.text for each in block_of(sample("wheel"), "slow_down").fields if "Audio" in each.label)
    assert re.fullmatch(
        r"wheel_stop at end; peg 40 times, from \d+ ms to \d+ ms of the clip wheel_slow", audio
    )
