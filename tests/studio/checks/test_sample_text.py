"""A template's own writing is work still to do, and no fault."""

from pathlib import Path

import pytest

from studio.checks.checklist import checklist_from
from studio.checks.sign_off import signing
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.project.storage import load_project
from tests.samples import sample
from tests.studio.checks.test_rules import found

NAMED = {("document", "feature_id"): "F100"}


def verdict(project):
    findings = [*found("todo", project), *found("sample-text", project)]
    assert all(each.severity == "note" for each in findings)
    return checklist_from([*findings, *found("sign-off", project)], project)[0][2:]


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_new_project_passes_only_once_its_text_is_its_own(template):
    project = sample(template)
    assert (project.document.feature_id, verdict(project)[0]) == ("", "to do")
    rewritten = {
        ("animations", "phases", phase, key): "Ours."
        for phase in project.animations.phases
        for key in ("trigger", "sequence", "final_state", "interaction", "comment")
    } | {("document", "sources"): "Our GDD"}
    assert verdict(edited(project, rewritten)) == ("to do", "Document control has no Feature ID yet.")
    assert verdict(edited(project, rewritten | NAMED))[0] == "passed"
    del rewritten["animations", "phases", "ready", "sequence"]
    assert "is still in ready." in verdict(edited(project, rewritten | NAMED))[1]


def test_text_that_is_true_as_it_stands_is_signed_off_until_the_game_gains_a_branch():
    project = edited(sample("slot"), NAMED | {("modules", "cascade", "on"): False})
    project = edited(project, signing(project, "todos", "Writer"))
    assert verdict(project)[0] == "passed"
    assert verdict(edited(project, {("modules", "cascade", "on"): True}))[0] == "to do"


def test_a_format_1_project_keeps_its_text_and_is_told_of_it():
    project = load_project(Path(__file__).parents[2] / "fixtures/format-1/cards")
    assert project.document.feature_id == "HEDGE-FLOW"
    assert verdict(project)[0] == "to do"
