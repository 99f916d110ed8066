import json

import pytest

from studio.base.errors import InputError
from studio.project.edits import edited
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from studio.recordings.file import MAX_BYTES
from studio.recordings.recording import open_recording
from tests.samples import sample, winstage
from tests.studio.recordings.visits import Visit


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    visits = (Visit(sample(), seed).play(2) for seed in range(2, 20))
    heard = next(each for each in visits if not each.session.rounds[1].switches.silences("sound"))
    return heard.save(1, tmp_path_factory.mktemp("saved") / "bug.winrec").path


def test_it_plays_as_recorded_or_with_todays_values(saved, tmp_path):
    create_project(root := tmp_path / "game", "cards")
    project = load_project(root)
    stagger = ("timing", "phases", "hole", "durations", "stagger_ms")
    save_project(edited(project, {stagger: 4000}), root, project)
    sound = root / project.assets.assets["ramp_loop"].file
    sound.write_bytes((root / project.assets.assets["ramp_loop_end"].file).read_bytes())

    then = winstage("trace", root, "--recording", saved)
    today = winstage("trace", root, "--recording", saved, "--today", "--mute")
    assert "sound ramp_loop" in then.stderr and "4000" not in then.stderr
    assert "stagger_ms 300 → 4000" in today.stderr
    then, today = json.loads(then.stdout), json.loads(today.stdout)
    assert then["phases"][0]["start_ms"] == 0 and then["phases"][0]["path"].startswith("round[2]/")
    assert today["final"] == then["final"] and today["duration_ms"] != then["duration_ms"]
    assert then["sounds"] and not today["sounds"]

    small = ("--recording", saved, "--to", 200, "--size", "320x180")
    winstage("capture", root, *small, "-o", tmp_path / "bug.mp4")
    assert (tmp_path / "bug.mp4").stat().st_size
    assert winstage("ref", "add", root, *small).stdout.startswith("VIS-")


def put(data, path, value):
    for step in path[:-1]:
        data = data[step]
    data[path[-1]] = value


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("format",), 3, "update Winstage"),
        (("values", "assets", "assets", "logo", "file"), "../../secret.png", "not a path inside"),
        (("values", "presets"), {}, "there is no preset"),
        (("take", "log"), [], "start with an opening and a wager"),
        (("take", "log", 0, "at"), None, "needs a time"),
        (("take", "log", -1, "at"), 10**30, "limit of 24 hours"),
        (("take", "log", 1), {"kind": "skip", "at": 0}, "before the last is answered"),
        (("take", "opening", "state", "winners"), [9], "contradicts itself"),
        (("take", "opening", "state"), {"balance": 1, "strips": []}, "does not start with a round"),
    ],
)
def test_a_malformed_recording_is_refused_by_name(saved, tmp_path, path, value, words):
    put(data := json.loads(saved.read_text("utf-8")), path, value)
    (broken := tmp_path / "broken.winrec").write_text(json.dumps(data))
    with pytest.raises(InputError, match=f"broken.winrec: .*{words}"):
        open_recording(broken, sample())


def test_other_files_are_refused_and_a_resaved_one_is_not(saved, tmp_path):
    file, text = tmp_path / "other.winrec", saved.read_text("utf-8")
    for content, words in (
        ("[]", "not a Winstage"),
        (text[:500], "not valid JSON"),
        (" " * (MAX_BYTES + 1), "limit"),
    ):
        file.write_text(content)
        with pytest.raises(InputError, match=words):
            open_recording(file, sample())
    with pytest.raises(InputError, match="recorded in a cards project"):
        open_recording(saved, sample("slot"))
    file.write_text(json.dumps(json.loads(text), indent=2), "utf-8-sig", newline="\r\n")
    assert open_recording(file, sample()).file == open_recording(saved, sample()).file
