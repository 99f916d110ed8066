"""A popup or a state that lacks a layer that it needs is found, however the layer was lost."""

from dataclasses import replace

import pytest

from studio.checks.checklist import checklist_from
from studio.project.edits import edited
from tests.clip_making import with_old_rows
from tests.samples import sample
from tests.studio.checks.test_rules import found

RULES = ("popup-unseen", "layer-unseen")


def unseen(project):
    return [each for rule in RULES for each in found(rule, project)]


def layer(name, *steps):
    return ("layout", "layers", name, *steps)


def tweening(project, target, anchor, **channels):
    tween = {"duration_ms": 0 if "alpha" in channels else 300, **channels}
    return with_old_rows(project, {"anchor": anchor, "action": "tween", "target": target, "tween": tween})


def test_a_bare_number_fails_the_popups_with_or_without_scenarios():
    project = edited(sample("slot"), {layer(name, "hidden"): True for name in ("popup_plate", "popup_title")})
    for each in (project, replace(project, scenarios={})):
        findings = unseen(each)
        assert [finding.path[2] for finding in findings] == ["popup_plate", "popup_title"]
        assert {item.key: item.state for item in checklist_from([*findings, *found("sign-off", each)], each)}[
            "popups"
        ] == "failed"


@pytest.mark.parametrize(
    ("template", "changes", "words"),
    [
        ("cards", {layer("win_amount", "hidden"): True}, "In win, nobody sees the amount"),
        ("cards", {layer("board", "hidden"): True}, "In flop, turn, river, nobody sees the board cards"),
        ("cards", {layer("seat_4_of_4", "landscape", "y"): -900}, "off the stage in landscape"),
        ("cards", {layer("coin_spill", "hidden"): True}, "coin_spill is started in win and never seen"),
        ("slot", {layer("coin_spill", "solo"): True}, "(symbols), since another layer is solo"),
        ("slot", {layer("popup_title", "portrait", "x"): 5000}, "off the stage in portrait"),
        ("slot", {layer("popup_title", "depth"): 2}, "behind popup_plate"),
        ("slot", {layer("counter", "depth"): -50}, "behind background"),
    ],
)
def test_a_lost_layer_is_named_and_its_fix_brings_it_back(template, changes, words):
    project = edited(sample(template), changes)
    (finding,) = [each for each in unseen(project) if words in each.message]
    for fix in finding.fixes:
        assert not unseen(edited(project, fix.changes))


def test_a_tween_may_take_a_layer_out_of_sight_or_bring_it_in():
    faded = tweening(sample(), "win_title", "win.start", alpha={"end": 0})
    assert {each.path[2] for each in unseen(faded)} == {"win_title"}
    outside = edited(sample(), {layer("win_title", "landscape", "y"): -600})
    assert unseen(outside)
    assert not unseen(tweening(outside, "win_title", "win.start", y={"end": 500}))


def test_decoration_and_what_is_out_of_scope_may_be_hidden():
    hidden = {layer(name, "hidden"): True for name in ("win_rays", "win_dim", "shoe", "win_title")}
    assert not unseen(edited(sample(), hidden | {("document", "popups", "win", "out_of_scope"): True}))
