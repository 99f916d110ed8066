import json
import re

from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.samples import winstage


def findings(root, status=0):
    return json.loads(winstage("check", root, "--json", status=status).stdout)


def test_warnings_pass_errors_fail_and_an_unreadable_project_is_bad_input(tmp_path):
    create_project(tmp_path, "cards")
    assert re.search("to do +diagram", winstage("check", tmp_path).stdout)
    assert "diagram" in winstage("sign-off", tmp_path, "popups", "--by", "Zoë", status=2).stderr
    winstage("sign-off", tmp_path, "Diagram", "--by", "Zoë")
    project = load_project(tmp_path)
    assert project.document.sign_offs["diagram"].name == "Zoë"

    (tmp_path / project.assets.assets["chip"].file).unlink()
    error, *others = findings(tmp_path, status=1)
    assert list(error) == ["rule", "severity", "where", "message"]
    assert (error["severity"], error["where"]) == ("error", "assets.json: assets.chip")
    assert {each["rule"] for each in others} == {"reference-awaited", "todo", "sample-text"}

    (tmp_path / "timing.json").write_text("{")
    assert "timing.json" in winstage("check", tmp_path, status=2).stderr


def test_an_item_is_left_out_of_scope_and_taken_in_again(tmp_path):
    create_project(tmp_path, "cards")
    before = load_project(tmp_path)
    winstage("scope", tmp_path, "Diagram", "out")
    assert "not applicable  diagram" in winstage("check", tmp_path).stdout
    assert "popups" in winstage("scope", tmp_path, "ticket", "in", status=2).stderr
    winstage("scope", tmp_path, "diagram", "in")
    assert load_project(tmp_path) == before


def test_a_rounds_own_words_cannot_steer_the_terminal(tmp_path):
    create_project(tmp_path, "wheel")
    played = {"id": "1", "cost": 100, "payout": 0, "events": [{"type": "pick\x07\rerror: forged"}]}
    (tmp_path / "scenarios/odd.json").write_text(json.dumps({"format": 2, "round": played}))
    assert (
        "The event pick  error: forged has no routine"
        in winstage("check", tmp_path, "--skip-flashing").stdout
    )
