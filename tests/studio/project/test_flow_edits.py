"""Edits of a flow's steps and names leave a whole project, and take along what hangs on them."""

import random

import pytest

from studio.base.errors import InputError
from studio.checks.registry import Checker
from studio.flow.trace import trace
from studio.handoff.pack import export_pack
from studio.project.changes import flow_steps
from studio.project.changes.flow_names import delete_routine, rename_declared, rename_phase, rename_routine
from studio.project.edits import ABSENT, edited, value_at
from studio.project.flow.steps import PhaseStep
from studio.project.media import Media
from studio.project.settings import TEMPLATES
from studio.references.since_capture import SinceCapture
from studio.references.staleness import Judge
from studio.references.summary import summaries
from tests.handing_off import approved
from tests.packs import exact_output, packed_output
from tests.referencing import GRAVITY, new_project, recipe_of, recorded
from tests.samples import played, sample, sample_root


def own_phases(project):
    return sorted({step.phase for _, step in project.outline.steps() if isinstance(step, PhaseStep)})


def show(project, scenario):
    """All that is seen and heard, without the phases' names."""
    timeline = played(scenario, project)
    times = [(each.start + each.end) // 2 for each in timeline.phases]
    return (
        [(each.start, each.end) for each in timeline.phases],
        [(each.key, each.start, each.stop) for each in timeline.sounds],
        [(each.name, each.seed, each.start) for each in timeline.emitters],
        [[(node.layer, node.x, node.y, node.alpha) for node in timeline.frame(time)] for time in times],
    )


def findings(project):
    root = sample_root(project.settings.template)
    return sorted(each.rule for each in Checker().findings(project, Media(root, project.assets.assets)))


@pytest.mark.parametrize("template", TEMPLATES)
def test_renaming_every_phase_routine_and_variable_changes_nothing_that_plays(template):
    before = project = sample(template)
    for name in own_phases(project):
        project = edited(project, rename_phase(project, name, f"my_{name}"))
    for name in project.flow.routines.keys() - {"round"}:
        project = edited(project, rename_routine(project, ("flow", "routines", name), f"my_{name}"))
    for name in project.flow.variables:
        project = edited(project, rename_declared(project, ("flow", "variables", name), f"my_{name}"))
    assert own_phases(project) == [f"my_{name}" for name in own_phases(before)]
    for name in own_phases(before):
        assert (f"my_{name}" in project.animations.phases) == (name in before.animations.phases)
    assert findings(project) == findings(before)
    for scenario in project.scenarios:
        assert show(project, scenario) == show(before, scenario), scenario


def test_an_approval_goes_along_with_its_phase(qapp, tmp_path):
    root, project = new_project(tmp_path / "game")
    recipe = recipe_of(project, first_ms=300, last_ms=600)
    reference, frames = approved(root, project, recipe), exact_output(root, project, recipe)
    for old, new in (("win", "payout"), ("payout", "prize")):
        project = edited(project, rename_phase(project, old, new))
    (summary,) = summaries(root, project)
    assert (summary.id, summary.state, summary.status) == (reference.id, "prize", "approved")
    assert not summary.stale

    (packed,) = export_pack(root, project, pack := tmp_path / "pack").manifest.references
    assert packed_output(pack, packed) == frames

    heavier = edited(project, {GRAVITY: 2000})
    differences = SinceCapture(Judge(root, heavier), reference.approved.captured).needed
    assert [each.path for each in differences] == [GRAVITY]
    again = recorded(root, heavier, recipe_of(heavier, "prize", first_ms=300, last_ms=600), b"other")
    assert (again.id, len(again.versions)) == (reference.id, 2)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("flop", "already"), ("ready", "already"), ("Big Win", "cannot name"), ("win", "once")],
)
def test_a_name_that_would_be_ambiguous_is_refused(name, cause):
    project = edited(sample(), rename_phase(sample(), "win", "payout"))
    with pytest.raises(InputError, match=cause):
        rename_phase(project, "turn", name)


def test_a_deleted_phase_takes_its_rows_and_the_round_keeps_its_routine():
    project = sample()
    (path,) = [path for path, step in project.outline.steps() if getattr(step, "phase", "") == "flop"]
    after = edited(project, flow_steps.change_flow(project, {path: ABSENT}))
    assert {row.id for row in project.timing.cues} - {row.id for row in after.timing.cues} == {
        "flop_deal",
        "flop_flip",
    }
    with pytest.raises(InputError, match="every round"):
        delete_routine(project, ("flow", "routines", "round"))


@pytest.mark.parametrize("seed", range(6))
def test_any_steps_can_be_copied_moved_and_deleted(seed):
    chance, project = random.Random(seed), sample(TEMPLATES[seed % len(TEMPLATES)])
    scenario = chance.choice([*project.scenarios])
    final = trace(played(scenario, project), "1")["final"]
    for _ in range(15):
        (path, step), (other, _) = chance.sample([*project.outline.steps()], 2)
        count = len([*project.outline.steps()])
        if (kind := chance.random()) < 0.2:
            project = edited(project, flow_steps.change_flow(project, {path: ABSENT}))
            assert len([*project.outline.steps()]) < count
        elif other[: len(path)] != path:
            step = step if kind < 0.7 else flow_steps.copy_of(project, step)
            edit = (
                flow_steps.move_step(project, path, other)
                if kind < 0.7
                else flow_steps.add_step(project, other, step)
            )
            project = edited(project, edit.changes)
            assert value_at(project, edit.path) == step
            assert len([*project.outline.steps()]) >= count
    after = trace(played(scenario, project), "1")["final"]
    assert (after["balance"], after["wagers"]) == (final["balance"], final["wagers"])
