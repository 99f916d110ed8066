import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.blocks.block import blocks
from studio.blocks.block_text import block_text, read_blocks
from studio.blocks.editing import animation_change
from studio.blocks.pasting import paste
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from tests.samples import sample
from tests.studio.blocks.finding import block_of


def pasted(text, phase="win", project=None):
    project = project or sample()
    result = paste(project, blocks(project), text, phase)
    return edited(project, result.changes), result.reports


@pytest.mark.parametrize("template", TEMPLATES)
def test_copy_then_paste_changes_nothing(template):
    project = sample(template)
    text = "\n".join(map(block_text, blocks(project)))
    assert pasted(text, "ready", project) == (project, [])


@given(st.text(st.characters(codec="utf-8"), max_size=60) | st.sampled_from(["Loop: none", "**x", "# x"]))
def test_any_typed_text_survives_a_copy_and_a_paste(text):
    project = edited(sample(), animation_change(sample(), "win", trigger=text, sequence=text))
    block = block_of(project, "win")
    result = paste(project, [block], block_text(block), "win")
    assert (result.changes, result.reports) == ({}, [])


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r"(?m)^[^:\n]+:", lambda label: label[0].upper(), text),
        lambda text: re.sub(r"(?m)^([^:\n]+):", r"- **\1:**", text),
        lambda text: re.sub(r"(?m)^([^:\n]+):", r"  * **\1** :", text),
        lambda text: re.sub(r"(?m)^([^:\n]+): ", "\\1\t", text),
        lambda text: text.replace(", and ", ",\n    and ").replace("Effects:", "\nEffects:"),
        lambda text: f"\ufeff## The win\n\n```text\n{text}```\nThanks!",
    ],
)
def test_a_block_is_read_however_it_is_laid_out(respell):
    text = block_text(block_of(sample(), "win"))
    assert read_blocks(respell(text)) == read_blocks(text)


@pytest.mark.parametrize("time", ["2 s", "2000ms", "2000", "2 000 ms"])
def test_typed_fields_are_taken(time):
    project, reports = pasted(
        f"trigger: A payout\nLOOP: Until Signal\nskippable after: {time}\n"
        f"Duration/timing budget: budget {time}\nFailure fallback: snap to the final state."
    )
    win = project.animations.of("win")
    timing = project.timing.of("win")
    assert (win.trigger, timing.loop, win.budget_ms, timing.fallback) == (
        "A payout",
        "until signal",
        2000,
        "snap",
    )
    assert project.timing.phases["win"].skippable_after_ms == 2000
    assert not reports and win.final_state == sample().animations.of("win").final_state


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("Audio cue(s): fanfare", "comes from the project.*not 'fanfare'"),
        ("Visual Ref ID: VIS-A-B-07", "not 'VIS-A-B-07'"),
        ("Duration / timing budget: 3 s; budget 5500 ms", "'5000 ms', not '3 s'"),
        ("Skippable after: -1 s", "was not taken.*negative"),
        ("Skippable after: 1,500", "was not taken.*ambiguous"),
        ("Loop: none | loop | until signal", "was not taken"),
        ("Failure fallback: panic", "was not taken.*Show a placeholder"),
        ("Animation ID: anim-hedge-flop", "is the ID of flop"),
    ],
)
def test_what_cannot_be_taken_is_reported(line, report):
    project, reports = pasted(line)
    assert project == sample() and len(reports) == 1 and re.search(report, reports[0])


def test_a_block_pasted_on_another_phase_leaves_its_effects_behind():
    project, reports = pasted(block_text(block_of(sample(), "win")), "settle")
    assert project.animations.of("settle").sequence == sample().animations.of("win").sequence
    assert any("no effects" in report for report in reports)
    assert project.animations.of("settle").id == ""


def test_several_blocks_go_to_the_phases_that_they_name():
    project, _ = pasted("Phase: Turn\nVisual Ref ID: n/a - uses standard Flop\n\nPhase: river\nLoop: loop x3")
    assert project.animations.of("turn").uses_standard == "flop"
    assert project.timing.passes("river") == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear all", "not an animation block"),
        ("Phase: win\nTriger: x", "line 2: 'Triger' is not a label; write 'Trigger'"),
        ("Phase: win\nPhase: spin", "no phase 'spin'"),
        ("Phase: win\nPhase: win", "two blocks for win"),
        pytest.param("x" * 1_000_001, "longer than", id="huge"),
    ],
)
def test_bad_text_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        pasted(text)
