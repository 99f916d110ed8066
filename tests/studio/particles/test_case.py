import json

import pytest

from studio.base.errors import InputError
from studio.particles.case import run_case
from tests.phaser.browser import TRACES
from tests.phaser.compare import difference

CASE = {"seed": 1, "step_hz": 60, "frames": 5, "config": {}}


def saved(tmp_path, case):
    path = tmp_path / "case.json"
    path.write_text(json.dumps(case))
    return path


def test_all_the_traces_are_here():
    assert len(TRACES) == 32


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
def test_a_trace_is_matched_without_its_answers(path, tmp_path):
    trace = json.loads(path.read_text())
    question = {key: value for key, value in trace.items() if key not in ("alive", "events")}
    question["samples"] = [{"frame": sample["frame"]} for sample in trace["samples"]]
    assert difference(run_case(saved(tmp_path, question)), trace) is None


def test_another_seed_does_not_match(tmp_path):
    trace = json.loads(TRACES[0].read_text())
    assert "but Phaser has" in difference(run_case(saved(tmp_path, trace | {"seed": 1})), trace)


def test_no_number_is_null(tmp_path):
    case = CASE | {"config": {"alpha": {"values": [1, 0]}}, "samples": [{"frame": 1}]}
    printed = json.dumps(run_case(saved(tmp_path, case)), allow_nan=False)
    assert json.loads(printed)["samples"] == [
        {"frame": 1, "particles": [[0, 0, 1, 1, 0, None, 0xFFFFFF, "0"]]}
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": "one"}, "seed: should be a valid integer"),
        ({"rng": "xorshift"}, "rng: should be 'mulberry32'"),
        ({"format": 3}, "this is format 3"),
        ({"step_hz": 0}, "step_hz: should be greater"),
        ({"step_ms": 20}, "step_ms: should be 1000 / step_hz"),
        ({"frames": 10**9}, "frames: should be less"),
        ({"frames": 10**6, "config": {"quantity": 1000}}, "frames: is too many"),
        ({"config": {"speed": "fast"}}, "config.speed: should be a number"),
        ({"samples": [{"frame": 6}]}, "samples.0.frame: is after the last frame"),
        ({"samples": [{"frame": 5}] * 500, "config": {"quantity": 1000}}, "samples: would list"),
        ({"actions": [{"frame": 0, "call": "destroy"}]}, "actions.0.call: should be one of"),
        ({"actions": [{"frame": 0, "call": "explode", "args": [1e9]}]}, "actions.0.args.0: should be from"),
        ({"actions": [{"frame": 0, "call": "flow"}]}, "actions.0.args: flow takes from 1 to 3"),
    ],
)
def test_a_bad_case_names_the_file_the_place_and_the_cause(tmp_path, change, message):
    path = saved(tmp_path, CASE | change)
    with pytest.raises(InputError) as refusal:
        run_case(path)
    assert str(refusal.value).startswith(str(path))
    assert message in str(refusal.value)
