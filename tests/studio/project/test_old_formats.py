import json
import shutil
from pathlib import Path

import pytest

from studio.base.user_folders import USER_FOLDERS
from studio.flow.build import build_timeline
from studio.flow.trace import trace
from studio.handoff.pack import export_pack
from studio.project.edits import edited, value_at
from studio.project.media import Media
from studio.project.safety import drafts as edit_drafts
from studio.project.safety.merging import plain
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from studio.recordings import unsaved_markers as marker_drafts
from studio.recordings.recording import open_recording
from studio.recordings.saving import save_recording
from studio.references.staleness import Judge
from studio.references.store import load_reference, load_references, require_intact
from studio.references.verify import verify
from tests.referencing import GRAVITY, render
from tests.samples import rule_path, winstage


def written(root, file, project):
    """Without how each phase behaves, which must now be in the timing table."""
    data = json.loads((root / file).read_bytes())
    for name, block in data["phases"].items() if file == "animations.json" else ():
        for key in block.keys() & {"loop", "passes", "fallback", "completion_event"}:
            assert getattr(project.timing.of(name), key) == block.pop(key)
    for name, popup in data["popups"].items() if file == "document.json" else ():
        assert project.timing.of(project.vocabulary.popups[name].phases[-1]).dismiss == popup.pop("dismiss")
    if file == "winstage.json" and (rules := data.pop("slot", None)):
        styles = [rules["anticipation"].pop(key) for key in ("win_resolve", "miss_resolve")]
        assert styles == ["pulse", "dim"]
        assert [project.symbols.default[state] for state in ("hit", "miss")] == ["symbol_hit", "symbol_miss"]
        for name, tier in project.settings.big_win.tiers.items():
            assert (tier.title, tier.bets) == (f"{name.upper()} WIN", rules["big_win"].pop(name))
        assert holds(plain(project.reels.anticipation), rules.pop("anticipation"))
        data["big_win"] = rules.pop("big_win")
        assert rules == {key: value_at(project, rule_path(key)) for key in rules}
    return data


def holds(loaded, written):
    """A later version may add keys, with their defaults."""
    if isinstance(written, dict):
        return all(key in loaded and holds(loaded[key], written[key]) for key in written.keys() - {"format"})
    if isinstance(written, list):
        return len(loaded) == len(written) and all(map(holds, loaded, written))
    return loaded == written


@pytest.mark.parametrize("template", ["cards", "slot"])
def test_a_project_of_format_1_opens_whole(template, tmp_path):
    root = shutil.copytree(Path(__file__).parents[2] / "fixtures/format-1" / template, tmp_path / "game")
    project = load_project(root)
    assert project.presets["coin_spill"].config["gravityY"] == 420
    for file, content in project.files().items():
        if (root / file).exists():  # The upgrade adds files of its own.
            assert holds(plain(content), written(root, file, project)), file
    Media(root, project.assets.assets).require_all()

    (reference,), broken = load_references(root)
    assert not broken and [each.text for each in reference.open_notes] == ["Hold this frame."]
    assert [(each.by, each.verdict) for each in reference.decisions] == [("Producer", "approved")]
    require_intact(root, reference.approved)
    assert not Judge(root, project).is_stale(reference.approved)

    recording = open_recording(root / "recordings/round.winrec", project)
    assert not recording.changed_assets(root, project) and not recording.changed_values(root, project)
    replayed = trace(build_timeline(project, recording.take(project)), "round")
    assert holds(replayed, json.loads((root / "recordings/round.trace.json").read_bytes()))


MARKERS = ["The count jumps here.", "Back after the drop."]
WORKED = Path(__file__).parents[2] / "fixtures/format-1-worked"
BIG_WIN, LINE_WIN, TOTAL_WIN, REEL_STOP, INTRO, JACKPOT = (
    f"VIS-STARS-{state}-01"
    for state in ("BIG_WIN", "LINE_WIN", "TOTAL_WIN", "REEL_STOP", "BONUS_INTRO", "JACKPOT")
)


@pytest.fixture
def worked(tmp_path):
    root = shutil.copytree(WORKED / "game", tmp_path / "game")
    return root, load_project(root)


@pytest.fixture
def left_by_a_crash(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert USER_FOLDERS.user_state_path.is_relative_to(tmp_path)
    shutil.copytree(WORKED / "state/Winstage", USER_FOLDERS.user_state_path)


def without_old_effects(data):
    """Those are clips now."""
    for row in data.get("cues", ()):
        if row.pop("tween", None) or row["action"].endswith("_image"):
            row["action"] = "stop_clip" if row["action"] == "hide_image" else "play_clip"
    for layer in data.get("layers", {}).values():
        layer.pop("picture", None)
    return data


def gravity(project):
    return project.presets["coin_spill"].config["gravityY"]


def test_a_worked_project_keeps_every_value(worked):
    root, project = worked
    assert set(project.presets) == {"coin_spill", "star_burst"}
    for file, content in project.files().items():
        if (root / file).exists():  # The upgrade adds files of its own.
            assert holds(plain(content), without_old_effects(written(root, file, project))), file
    star, entrance = (
        project.clips["star"].layers["star"].picture,
        project.clips["star_in"].tracks["layer.angle"],
    )
    assert (star.asset, star.width, star.frames, star.rate) == ("star", 120, ("0", "1", "2", "3"), 8)
    assert [(key.ms, key.value) for key in entrance.keys] == [(0, -90), (500, 20)]
    media = Media(root, project.assets.assets)
    media.require_all()
    assert len(media.sheet("star").frames) == 4


def test_its_references_keep_their_versions_notes_and_decisions(worked):
    root, _ = worked
    listed, broken = load_references(root)
    references = {each.id: each for each in listed}
    assert not broken
    assert {
        key: (each.status, each.approved and each.approved.number) for key, each in references.items()
    } == {
        BIG_WIN: ("approved", 2),
        LINE_WIN: ("approved", 1),
        REEL_STOP: ("approved", 1),
        TOTAL_WIN: ("candidate", None),
        INTRO: ("candidate", None),
        JACKPOT: ("placeholder", None),
    }
    for key, reference in references.items():
        written = json.loads((root / "references" / key / "reference.json").read_bytes())
        history = [each.model_dump(mode="json") for each in reference.history]
        for entry in written["history"]:
            entry.pop("newest_seen", None)  # It is upgraded, and shows in which version is current.
        assert holds(history[: len(written["history"])], written["history"]), key
        assert [each.sha256 for each in reference.versions] == [
            each["sha256"] for each in written["versions"]
        ]
    big_win = references[BIG_WIN]
    assert list(big_win.options) == ["Gentle", "Heavy", "Leaden"]
    assert [len(note.strokes[0].points) for note in big_win.notes] == [3, 1]
    assert big_win.open_notes == big_win.notes[1:]
    assert [each.verdict for each in references[TOTAL_WIN].decisions] == ["approved", "changes-requested"]


def test_its_approvals_are_current_and_verify(worked, qapp):
    root, project = worked
    judge = Judge(root, project)
    for key in (BIG_WIN, LINE_WIN, REEL_STOP):
        approved = load_reference(root, key).approved
        assert not judge.is_stale(approved) and verify(judge, approved, render) is None, key
    assert [judge.is_stale(each) for each in load_reference(root, BIG_WIN).versions] == [True, False, True]


def test_the_values_kept_with_an_approval_can_be_restored(worked):
    root, project = worked
    save_project(edited(project, {GRAVITY: 50}), root, project)
    assert Judge(root, load_project(root)).is_stale(load_reference(root, BIG_WIN).approved)
    winstage("ref", "restore", root, BIG_WIN)
    assert gravity(restored := load_project(root)) == 900
    assert not Judge(root, restored).is_stale(load_reference(root, BIG_WIN).approved)


def test_its_recording_replays_with_its_skips_drop_and_markers(worked):
    root, project = worked
    recording = open_recording(root / "recordings/rounds.winrec", project)
    assert not recording.changed_assets(root, project) and not recording.changed_values(root, project)
    expected = json.loads((root / "recordings/rounds.trace.json").read_bytes())
    for values in (project, recording.project(project, todays_values=False)):
        take = recording.take(values)
        assert holds(trace(build_timeline(values, take), "rounds"), expected)
        assert [each.comment for each in take.log if each.kind == "marker"] == MARKERS


def test_unsaved_edits_are_offered_whole(worked, left_by_a_crash):
    ((draft, unsaved),) = edit_drafts.left_behind()
    draft.release()
    saved, changed = unsaved.projects()
    assert saved == worked[1] and unsaved.name == "Étoile Gold"
    assert gravity(changed) == 640 and list(changed.scenarios) == ["big-win"]
    assert changed.clips["star_in"].duration_ms == 750


def test_unsaved_markers_still_become_their_recording(worked, left_by_a_crash, tmp_path):
    root, project = worked
    ((draft, unsaved),) = marker_drafts.left_behind()
    draft.release()
    (rounds,) = unsaved.rounds
    assert [each.comment for each in rounds.markers] == MARKERS
    save_recording(root, rounds.excerpt(), rounds.media, tmp_path / "found.winrec")
    take = open_recording(tmp_path / "found.winrec", project).take(project)
    expected = json.loads((root / "recordings/rounds.trace.json").read_bytes())
    assert holds(trace(build_timeline(project, take), "rounds"), expected)


def test_an_export_replaces_an_earlier_pack_and_hands_off_the_same_approvals(worked, tmp_path):
    pack = shutil.copytree(WORKED / "pack", tmp_path / "pack")
    earlier = json.loads((pack / "manifest.json").read_bytes())
    export_pack(*worked, pack)
    now = json.loads((pack / "manifest.json").read_bytes())
    assert {each["id"] for each in earlier["references"]} == {BIG_WIN, LINE_WIN, REEL_STOP}
    assert holds(now["references"], earlier["references"])
    for preset, before in zip(now["presets"], earlier["presets"], strict=True):
        assert preset["name"] == before["name"] and set(preset["approved_in"]) == set(before["approved_in"])
    assert (pack / "index.html").is_file()


def test_a_script_can_still_write_a_slots_old_settings(tmp_path):
    create_project(tmp_path, "slot")
    settings = json.loads((tmp_path / "winstage.json").read_bytes())
    settings["big_win"]["tiers"]["epic"]["title"] = "WOW"
    settings["slot"] = {"cascade": False, "anticipation": {"required": 4}, "big_win": {"epic": 200}}
    (tmp_path / "winstage.json").write_text(json.dumps(settings))
    project = load_project(tmp_path)
    assert not project.has_on("cascade") and project.reels.anticipation.required == 4
    assert dict(project.settings.big_win.tiers["epic"]) == {"title": "WOW", "bets": 200}
