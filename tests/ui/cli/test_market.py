import json

from studio.project.storage import save_project
from tests.markets import obeying
from tests.referencing import new_project
from tests.samples import sample_root, winstage


def test_barred_switches_are_left_out_and_named(tmp_path):
    root, project = new_project(tmp_path / "game", "slot")
    save_project(obeying(project), root, project)
    calm = winstage("trace", root, "--scenario", "no-win")
    hurried = winstage("trace", root, "--scenario", "no-win", "--fast", "--skip-at", 1000)
    assert hurried.stdout == calm.stdout and not calm.stderr
    assert "bars Fast Play" in hurried.stderr and "bars a slam stop" in hurried.stderr
    assert json.loads(calm.stdout)["phases"][-1]["start_ms"] == 2500


def test_check_holds_the_scenarios_to_a_market_that_is_not_chosen():
    found = json.loads(winstage("check", sample_root("slot"), "--market", "gb", "--json", status=1).stdout)
    rules = {each["rule"] for each in found if each["severity"] == "error"}
    assert rules == {"short-cycle", "hurried-cycle", "celebrated-loss", "fast-play", "slam-stop"}
