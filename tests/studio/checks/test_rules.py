"""Each rule passes on the samples, and fails on a project that breaks it. Each fix clears its finding."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from studio.base.model import validate
from studio.checks import registry
from studio.checks.checklist import checklist, checklist_from
from studio.checks.registry import RULES, Checker
from studio.checks.sign_off import signing
from studio.flow.session import Session
from studio.play.round_file import open_round_file
from studio.project.edits import ABSENT, edited
from studio.project.media import Media
from studio.project.scenario import Scenario
from studio.project.settings import TEMPLATES
from studio.project.templates import create_project
from studio.timeline.director import Director
from tests.clip_making import with_old_rows
from tests.outside import shared
from tests.samples import sample, sample_root

ANTICIPATION = ("flow", "parts", "reels", "anticipation")
WIN = ("animations", "phases", "win")
LINE_WIN = ("scenarios", "line-win", "round")


def found(rule, project, root=None):
    return RULES[rule].run(
        project, Media(root or sample_root(project.settings.template), project.assets.assets)
    )


def state(item, findings, project):
    return next(each.state for each in checklist_from(findings, project) if each.key == item)


def signed(template):
    return edited(sample(template), signing(sample(template), "diagram", "Reviewer"))


def copy_of(name):
    return lambda project: project.scenarios[name]


def with_row(**row):
    return lambda project: [*project.timing.model_dump(mode="json")["cues"], {"id": "added", **row}]


def without_rows(*actions):
    return lambda project: [
        row | {"anchor": "win.start"} if row["anchor"].startswith("cue.") else row
        for row in project.timing.model_dump(mode="json")["cues"]
        if row["action"] not in actions
    ]


def strips_without_bonus_on_reel_5(project):
    """And no scenario in which it lands there."""
    miss = project.scenarios["anticipation-miss"].model_dump(mode="json")
    miss["round"]["strips"] = [["S"]] * 4 + [["A"]]
    return replace(project, scenarios={"anticipation-miss": validate(Scenario, miss)})


BREAKS = [
    ("todo", "cards", {(*WIN, "sequence"): "Coins, then [game ToDo]"}, "Visual sequence"),
    ("todo", "cards", {(*WIN, "comment"): "[GAME TODO]"}, "phase sheet"),
    ("todo", "cards", {("document", "ticket"): "[Game Todo]", ("document", "out_of_scope"): []}, "Ticket"),
    ("todo", "cards", {("scenarios", "tie", "about"): "[game todo]"}, "tie"),
    ("popup-rule", "cards", {("timing", "phases", "win", "dismiss"): None}, "no dismiss rule"),
    ("popup-rule", "cards", {("timing", "phases", "win", "fallback"): None}, "no failure rule"),
    ("popup-rule", "cards", {(*WIN, "trigger"): ""}, "no open rule"),
    (
        "animation-events",
        "cards",
        {("timing", "phases", "win", "completion_event"): ""},
        "no completion event",
    ),
    ("animation-events", "cards", {(*WIN, "trigger"): "[GAME TODO]"}, "no trigger"),
    ("over-budget", "cards", {(*WIN, "budget_ms"): 4999}, "takes 5000 ms"),
    ("standard-state", "cards", {(*WIN, "uses_standard"): "win"}, "circle"),
    ("standard-state", "cards", {(*WIN, "uses_standard"): "jackpot"}, "not a state"),
    (
        "scenario-missing",
        "slot",
        {("scenarios", "no-win"): ABSENT, ("scenarios", "anticipation-miss"): ABSENT},
        "no_win",
    ),
    ("scenario-missing", "cards", {("scenarios", "tie"): ABSENT}, "tie"),
    ("scenario-misnamed", "slot", {("scenarios", "multi-line"): copy_of("line-win")}, "several wins"),
    ("scenario-misnamed", "slot", {("scenarios", "no-win"): copy_of("line-win")}, "no-win"),
    ("scenario-misnamed", "slot", {("scenarios", "line-win"): copy_of("big-win")}, "line-win"),
    ("scenario-misnamed", "slot", {("scenarios", "bonus-close"): copy_of("no-win")}, "bonus-close"),
    ("scenario-misnamed", "cards", {("scenarios", "win", "bets"): []}, "a round that pays"),
    ("scenario-refused", "slot", {(*LINE_WIN, "cost"): 10**9}, "line-win"),
    ("scenario-refused", "cards", {("scenarios", "win", "bets", 0, "stake"): 10**9}, "win"),
    ("module-off", "slot", {("modules", "cascade", "on"): False}, "Cascade"),
    (
        "module-unshown",
        "slot",
        {("scenarios", "hold-and-win"): ABSENT, ("scenarios", "combined"): ABSENT},
        "Hold",
    ),
    ("anticipation", "slot", {(*ANTICIPATION, "eligible_reels"): [1, 2]}, "not listed as eligible"),
    ("anticipation", "slot", {(*ANTICIPATION, "required"): 2}, "triggers nothing"),
    ("anticipation", "slot", {(*ANTICIPATION, "required"): 4}, "expects 4"),
    (
        "anticipation",
        "slot",
        {(*ANTICIPATION, "source"): "server_hint", (*LINE_WIN, "spin", "hint"): [0, 1, 0, 0, 0]},
        "too few",
    ),
    ("round-sums", "slot", {(*LINE_WIN, "payout"): 987_654}, "the payout is £9,876.54"),
    ("round-sums", "slot", {(*LINE_WIN, "spin", "steps", 0, "wins", 0, "amount"): 1}, "come to £0.01"),
    ("round-sums", "slot", {("scenarios", "bonus-close", "round", "features", 0, "win"): 7}, "feature"),
    ("meter-hidden", "cards", {("layout", "layers", "balance", "hidden"): True}, "balance"),
    ("meter-hidden", "cards", {("layout", "layers", "shoe", "solo"): True}, "solo"),
    (
        "meter-hidden",
        "slot",
        {("layout", "layers", "win", "portrait", "x"): 9000},
        "off the stage in portrait",
    ),
    ("unreadable-asset", "cards", {("assets", "assets", "chip", "file"): "art/gone.png"}, "chip: art"),
    (
        "missing-game-frames",
        "cards",
        {("assets", "assets", "cards"): lambda it: it.assets.assets["coins"]},
        "cards",
    ),
    ("missing-game-frames", "slot", {(*LINE_WIN, "spin", "board", 4, 0): "YETI"}, "YETI"),
    ("missing-glyphs", "cards", {("settings", "currency", "symbol"): "zł"}, "left out: z ł"),
    ("never-stopped", "cards", {("timing", "cues"): without_rows("stop_sound")}, "sound ramp_loop"),
    ("never-stopped", "cards", {("timing", "cues"): without_rows("stop_emitter", "hide_emitter")}, "emitter"),
    ("emitter-traps", "cards", {("presets", "coin_spill", "texture"): "gone"}, "no picture"),
    ("hidden-in-sight", "cards", {("presets", "coin_spill", "config", "alpha"): ABSENT}, "In portrait"),
]


@pytest.mark.parametrize(("rule", "template", "changes", "words"), BREAKS)
def test_a_break_is_found_and_its_fixes_clear_it(rule, template, changes, words):
    whole = signed(template)
    project = edited(
        whole, {path: value(whole) if callable(value) else value for path, value in changes.items()}
    )
    findings = found(rule, project)
    finding = next((each for each in findings if words in each.message), None)
    assert finding, findings
    assert finding.severity == {"hidden-in-sight": "warning", "scenario-missing": "note"}.get(rule, "error")
    if RULES[rule].item:
        assert state(RULES[rule].item, findings, project) == (
            "to do" if finding.severity == "note" else "failed"
        )
    for fix in finding.fixes:
        assert finding not in found(rule, edited(project, fix.changes)), fix.title


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_samples_have_only_work_to_do(template):
    project, root = sample(template), sample_root(template)
    findings = Checker().findings(project, Media(root, project.assets.assets))
    assert {(each.rule, each.severity) for each in findings} == {
        ("reference-awaited", "note"),
        ("sign-off", "note"),
        ("todo", "note"),
        ("sample-text", "note"),
    }
    items = checklist(root, project)
    assert (len(items), items) == (11, checklist_from(findings, project))
    expected = dict.fromkeys(("diagram", "references", "motion", "todos"), "to do")
    if template != "slot":
        expected |= dict.fromkeys(("modules", "anticipation"), "not applicable")
    assert {each.key: each.state for each in items if each.state != "passed"} == expected


def test_a_hint_that_runs_on_after_the_trigger_fails():
    spin = ("scenarios", "bonus-trigger", "round", "spin")
    bonus = {"name": "BONUS", "scatter": True}
    changes = {
        (*spin, "board"): [[bonus, "A", "K"]] * 3 + [["A", "K", "Q"]] * 2,
        (*spin, "hint"): [0, 0, 1, 1, 1],
    }
    project = edited(sample("slot"), changes)
    assert not found("anticipation", project)
    hinted = found("anticipation", edited(project, {(*ANTICIPATION, "source"): "server_hint"}))
    assert "In bonus-trigger, reel 4 anticipates after the trigger is complete." in [
        each.message for each in hinted
    ]


def test_a_reel_whose_strip_has_no_bonus_must_not_anticipate():
    project = strips_without_bonus_on_reel_5(sample("slot"))
    (finding,) = found("anticipation", project)
    assert "reel 5 anticipates though its strip" in finding.message
    assert not found("anticipation", edited(project, finding.fixes[0].changes))


def test_a_flow_that_wagers_again_on_reconnecting_is_caught(monkeypatch):
    recover = Director._recover

    def wager_again(self, *arguments):
        self.wagers.append(self.now)
        recover(self, *arguments)

    monkeypatch.setattr(Director, "_recover", wager_again)
    findings = found("recovery", sample())
    assert len(findings) == len(sample().scenarios)
    assert all("reconnection" in each.message and "2 wagers" in each.message for each in findings)


def test_a_game_that_works_out_its_own_balance_is_caught(monkeypatch):
    monkeypatch.setattr(Session, "_settle", lambda self: self._playing.assign("balance_meter", 99_900))
    project = replace(
        sample("slot"), scenarios={name: sample("slot").scenarios[name] for name in ("no-win", "line-win")}
    )
    (finding,) = found("final-meters", project)
    assert finding.message.startswith("In line-win, the balance ends at £999.00")


@settings(max_examples=15)
@given(st.lists(st.booleans(), min_size=11, max_size=11))
def test_a_todo_is_found_in_any_letter_case_unless_it_is_out_of_scope(capitals):
    marker = "".join(
        letter.upper() if big else letter for letter, big in zip("[game todo]", capitals, strict=True)
    )
    changes = {(*WIN, "final_state"): f"The plate {marker}.", ("document", "feature_id"): "F1"}
    project = edited(sample(), changes)
    assert [each.where for each in found("todo", project)] == ["animations.json: phases.win.final_state"]
    assert not found("todo", edited(project, {(*WIN, "out_of_scope"): True}))


def test_an_item_that_is_out_of_scope_does_not_apply():
    project = edited(sample(), {("scenarios", "tie"): ABSENT, ("document", "out_of_scope"): ["scenarios"]})
    assert not found("scenario-missing", project)
    assert state("scenarios", [], signed("cards")) == "passed"
    assert checklist_from(found("sign-off", project), project)[8].state == "not applicable"


def test_motion_does_not_pass_for_want_of_references():
    project = edited(signed("cards"), {("document", "out_of_scope"): ["references"]})
    assert state("motion", found("reference-awaited", project), project) == "not applicable"


def test_a_sign_off_lapses_when_the_branches_change_and_not_before():
    project = signed("slot")
    assert state("diagram", found("sign-off", project), project) == "passed"
    assert not found("sign-off", edited(project, {("settings", "big_win", "tiers", "big", "bets"): 20}))
    for change in (
        {("modules", "cascade", "on"): False},
        {("modules", "free_spins", "switches", "order", "value"): "trigger_first"},
    ):
        (finding,) = found("sign-off", edited(project, change))
        assert finding.severity == "warning"
        assert "changed since Reviewer signed" in finding.message


def test_an_image_that_nothing_hides_is_found_and_music_is_not():
    picture = {"depth": 50, "picture": {"asset": "chip", "width": 40, "height": 40}}
    row = {"anchor": "flop.start", "action": "show_image", "target": "badge"}
    project = with_old_rows(sample(), row, badge=picture)
    (finding,) = found("never-stopped", project)
    assert not found("never-stopped", edited(project, finding.fixes[0].changes))
    music = with_row(anchor="splash.start", action="loop_sound", target="card_flip")(sample())
    assert not found("never-stopped", edited(sample(), {("timing", "cues"): music}))


def test_a_row_on_a_mark_that_its_clip_lacks_is_found():
    project = edited(sample(), {("clips", "fx"): {"marks": {"arrive": 100}}})
    play = {"id": "fx", "anchor": "win.start", "action": "play_clip", "target": "balance", "clip": "fx"}
    sound = {"id": "ding", "anchor": "cue.fx.arrive", "action": "play_sound", "target": "card_flip"}
    project = edited(project, {("timing", "cues"): [play, sound]})
    assert not found("mark-missing", project)
    (finding,) = found("mark-missing", project := edited(project, {("clips", "fx", "marks"): {}}))
    assert "no mark arrive" in finding.message
    assert not found("mark-missing", edited(project, finding.fixes[0].changes))


def test_a_damaged_file_is_named_within_the_project(tmp_path):
    create_project(tmp_path, "cards")
    file = sample().assets.assets["chip"].file
    (tmp_path / file).write_bytes(b"not a picture")
    (finding,) = found("unreadable-asset", sample(), tmp_path)
    assert str(tmp_path) not in finding.message
    Image.new("RGBA", (8, 8)).save(tmp_path / file)
    assert not found("unreadable-asset", sample(), tmp_path)


def test_a_missing_asset_is_an_error_only_while_something_uses_it():
    spare = edited(sample(), {("assets", "assets", "spare"): {"kind": "picture", "file": "art/gone.png"}})
    assert [each.severity for each in found("unreadable-asset", spare)] == ["warning"]
    used = edited(spare, {("presets", "coin_spill", "texture"): "spare"})
    assert [each.severity for each in found("unreadable-asset", used)] == ["error"]


def test_only_the_rules_whose_inputs_changed_run_again(monkeypatch):
    ran = []
    watched = {
        key: replace(rule, find=lambda *given, rule=rule: (ran.append(rule.key), rule.find(*given))[1])
        for key, rule in RULES.items()
    }
    monkeypatch.setattr(registry, "RULES", watched)
    checker, media = Checker(), Media(sample_root(), sample().assets.assets)
    checker.findings(sample(), media)
    for changes in (
        {("presets", "coin_spill", "config", "frequency"): 0},
        {("document", "phase"): "[GAME TODO]"},
    ):
        ran.clear()
        project = edited(sample(), changes)
        again = checker.findings(project, media)
        assert ran
        assert not {"recovery", "anticipation"} & set(ran)
        assert again == Checker().findings(project, media)


@pytest.mark.parametrize("game_name", ["cluster", "expwilds", "lines", "scatter", "ways"])
def test_real_rounds_add_up_even_at_the_win_cap(game_name):
    file = open_round_file(
        shared(f"rounds/slot/{game_name}/books_base.jsonl.zst"), sample("slot").settings, None
    )
    scenarios = {entry.id: file.scenario(entry) for entry in file.entries()}
    assert any(each.round.capped for each in scenarios.values())
    assert not found("round-sums", replace(sample("slot"), scenarios=scenarios))
