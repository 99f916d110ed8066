"""The checks hold for any flow, and say nothing of what a game does not have."""

import pytest

from studio.checks.checklist import checklist_from
from studio.checks.registry import RULES
from studio.checks.rules import settlement
from studio.project.edits import ABSENT, edited
from studio.project.media import Media
from tests.own_flows import ROUND, coin_toss, renamed, with_a_pick
from tests.samples import played, sample, sample_root

OF_THE_FLOW = [
    key
    for key, rule in RULES.items()
    if rule.item in ("scenarios", "modules", "anticipation", "recovery", "totals")
    or key in ("flow-mistake", "placeholder")
]


def found(project, *rules):
    media = Media(sample_root("slot"), project.assets.assets)
    return [each for key in rules or OF_THE_FLOW for each in RULES[key].run(project, media)]


def test_a_game_without_reels_is_told_of_nothing_that_it_lacks():
    project = coin_toss()
    assert found(project) == []
    states = {each.key: each.state for each in checklist_from(found(project, "sign-off"), project)}
    assert {states[key] for key in ("modules", "anticipation", "popups")} == {"not applicable"}
    (finding,) = found(edited(project, {("scenarios", "tails"): ABSENT}))
    assert (finding.severity, finding.message) == ("note", "No scenario plays lost.")


def test_a_total_that_rises_by_its_own_event_is_no_error():
    assert found(with_a_pick(), "round-sums", "final-meters", "placeholder", "flow-fault") == []


def test_an_event_with_no_routine_is_a_warning_at_its_placeholder():
    project = with_a_pick(presented=False)
    (finding,) = found(project, "placeholder")
    assert (finding.severity, finding.path) == ("warning", ("flow", "events", "pick"))
    assert played("picks", project).phase_at(finding.moment.time).details == {"event": "pick"}


def test_a_payout_that_the_flow_does_not_show_is_a_warning():
    project = edited(coin_toss(), {(*ROUND, 1, "choose", 0, "steps", 0): ABSENT})
    (finding,) = found(project)
    assert (finding.rule, finding.moment.scenario) == ("placeholder", "heads")


def test_a_missing_field_is_named_once_with_its_step_and_round():
    project = edited(coin_toss(), {(*ROUND, 1, "choose", 0, "when"): "round.face == 'heads'"})
    (finding,) = found(project, "flow-mistake", "flow-fault")
    assert finding.path == (*ROUND, 1, "choose", 0)
    assert finding.message.startswith("Routine round, step 2.1 fails in heads (round heads-1): round.face")


def test_a_mistake_is_not_told_again_by_the_scenarios_that_meet_it():
    project = edited(coin_toss(), {(*ROUND, 2): {"call": "cheer"}})
    assert [each.message for each in found(project)] == [
        "Routine round, step 3: there is no routine 'cheer'."
    ]


def test_anticipation_is_checked_whatever_its_phase_is_called():
    project = renamed("slot", anticipation="tease", free_spin="bonus_spin")
    assert "anticipation" not in project.vocabulary.phases
    assert found(project, "anticipation") == []
    setting = ("flow", "parts", "reels", "anticipation", "required")
    assert any(
        "triggers nothing" in each.message for each in found(edited(project, {setting: 2}), "anticipation")
    )


def test_a_dropped_module_is_not_asked_after():
    changes = {
        ("flow", "modules"): ["free_spins", "cascade", "hold_and_win"],
        ("modules", "expanding_wild"): ABSENT,
    }
    slot = sample("slot")
    rows = [row for row in slot.timing.cues if not slot.timing.roots()[row.id].phase.startswith("wild_")]
    changes |= {("animations", "phases", name): ABSENT for name in ("wild_reveal", "wild_expand")}
    project = edited(slot, changes | {("timing", "cues"): rows})
    assert (
        found(
            project, "module-off", "module-unshown", "scenario-missing", "scenario-misnamed", "flow-mistake"
        )
        == []
    )


@pytest.mark.parametrize(("items", "most_playings"), [(9000, 4), (60_000, 2)])
def test_a_heavy_flow_is_still_upset_but_only_a_few_times(monkeypatch, items, most_playings):
    heavy = {"each": "range(100)", "steps": [{"set": {"sum": f"len(range({items}))"}}]}
    project = edited(coin_toss(), {(*ROUND, 2): heavy, ("scenarios", "tails"): ABSENT})
    takes, build = [], settlement.build_timeline
    monkeypatch.setattr(
        settlement, "build_timeline", lambda it, take: (takes.append(take), build(it, take))[1]
    )
    assert found(project, "recovery", "final-meters") == []
    assert 2 <= len(takes) <= most_playings
    assert {"Skip", "Drop"} <= {type(each).__name__ for each in takes[1].log}
