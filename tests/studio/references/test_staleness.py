import json
import math
import shutil

import pytest
from PIL import Image

from studio.project.changes.emitters import add_emitter, remove_emitter
from studio.project.changes.scenarios import delete_scenario, keep_scenario, rename_scenario
from studio.project.edits import ABSENT, edited
from studio.project.storage import load_project
from studio.references import answer_cache, outline
from studio.references.restore import restore
from studio.references.stale_reasons import changes, changes_between, stale_by_cause
from studio.references.staleness import Judge
from studio.references.store import load_references
from studio.references.summary import summaries
from tests.referencing import GRAVITY, judge_after, new_project, recipe_of, recorded

DEAL = ("timing", "phases", "hole", "durations", "stagger_ms")
PLATE = ("layout", "layers", "win_plate")


@pytest.fixture(scope="module")
def win(tmp_path_factory):
    root, project = new_project(tmp_path_factory.mktemp("win") / "game")
    return root, project, recorded(root, project, recipe_of(project, last_ms=1000)).current


def row(project, name, field):
    return "timing", "cues", [each.id for each in project.timing.cues].index(name), field


def words(judge, version):
    return [str(change) for change in changes(judge, version)]


def repaint(path):
    image = Image.open(path).convert("RGBA")
    image.putpixel((image.width // 2, image.height // 2), (1, 2, 3, 255))
    image.save(path)


UNRELATED = {
    "the deal's timing": lambda _: {DEAL: 333},
    "portrait": lambda _: {(*PLATE, "portrait", "y"): 17},
    "a preset's about": lambda _: {("presets", "coin_spill", "about"): "Gold!"},
    "an asset's status": lambda _: {("assets", "assets", "coins", "status"): "approved"},
    "prose": lambda _: {("animations", "phases", "win"): {"sequence": "It pops."}},
    "300.0 for 300": lambda _: {GRAVITY: math.nextafter(300.0, 400)},
    "a sound that is over": lambda project: {row(project, "river_deal", "offset_ms"): 20},
    "a stop after the range": lambda project: {row(project, "coins_stop", "offset_ms"): 2500},
    "an emitter elsewhere": lambda project: add_emitter(project, "dust", "coin_spill", "splash"),
    "a renamed preset": lambda project: {
        ("presets", "gold"): project.presets["coin_spill"],
        ("presets", "coin_spill"): ABSENT,
        ("layout", "layers", "coin_spill", "preset"): "gold",
    },
    "a renamed asset": lambda project: {
        ("assets", "assets", "gold"): project.assets.assets["coins"],
        ("presets", "coin_spill", "texture"): "gold",
    },
    "a renamed scenario": lambda project: rename_scenario(project, "win", "best"),
    "a deleted scenario": lambda _: delete_scenario("win"),
}


@pytest.mark.parametrize("name", UNRELATED)
def test_an_unrelated_edit_leaves_it_current_and_is_neither_named_nor_restored(win, name):
    root, project, version = win
    other = edited(project, UNRELATED[name](project))
    assert not Judge(root, other).is_stale(version)
    judge = judge_after(root, other, {(*PLATE, "landscape", "x"): 601})
    (change,) = changes(judge, version)
    assert (change.where, change.words.split(" → ")[1]) == ("layer win_plate", "601")
    assert edited(judge.project, restore(judge, version)) == other


RELATED = {
    "preset coin_spill: gravityY 300 → 420": lambda _: {GRAVITY: 420},
    "preset coin_spill: speedY.min -350 → -400": lambda _: {(*GRAVITY[:3], "speedY", "min"): -400},
    "preset coin_spill: bounce unset → 1": lambda _: {(*GRAVITY[:3], "bounce"): 1},
    "phase win: enter_ms 350 → 351": lambda _: {("timing", "phases", "win", "durations", "enter_ms"): 351},
    "cue ramp_start: offset_ms 0 → 1": lambda project: {row(project, "ramp_start", "offset_ms"): 1},
    "cue ramp_start: gain unset → 0.5": lambda project: {row(project, "ramp_start", "gain"): 0.5},
    "cue coins_stop: offset_ms 2000 → 500": lambda project: {row(project, "coins_stop", "offset_ms"): 500},
    "layer win_plate: hidden off → on": lambda _: {(*PLATE, "hidden"): True},
    "scenario win: its round changed": lambda project: {
        ("scenarios", "win", "round"): project.scenarios["tie"].round
    },
    "layer coin_spill: removed": lambda project: remove_emitter(project, "coin_spill"),
    "cue dust_start: added": lambda project: add_emitter(project, "dust", "coin_spill", "win"),
}


@pytest.mark.parametrize("said", RELATED)
def test_a_value_that_it_uses_makes_it_stale_until_restored(win, said):
    root, project, version = win
    judge = judge_after(root, project, {**RELATED[said](project), DEAL: 333})
    assert said in words(judge, version)
    assert not any("stagger_ms" in each for each in words(judge, version))
    restored = edited(judge.project, restore(judge, version))
    assert not Judge(root, restored).is_stale(version)
    assert restored.timing.phases["hole"].durations["stagger_ms"] == 333


def test_a_sound_that_still_rings_from_before_the_range_counts(cards):
    root, project = cards
    version = recorded(root, project, recipe_of(project, first_ms=2100, last_ms=2400)).current
    assert "ramp_loop_end" in version.captured.media
    assert "ramp_loop" not in version.captured.media
    assert judge_after(root, project, {row(project, "ramp_end", "offset_ms"): 5}).is_stale(version)


def test_media_that_were_saved_over_come_back_under_a_new_name(cards):
    root, project = cards
    version = recorded(root, project).current
    repaint(root / "art/logo.png")
    assert not Judge(root, project).is_stale(version)
    original = (root / "art/coins.png").read_bytes()
    repaint(root / "art/coins.png")
    (root / "sounds/ramp_loop.wav").unlink()
    judge, repainted = Judge(root, project), (root / "art/coins.png").read_bytes()
    assert words(judge, version) == [
        "picture coins: art/coins.json has changed",
        "sound ramp_loop: sounds/ramp_loop.wav is missing or damaged",
    ]
    restored = edited(project, restore(judge, version))
    assert not Judge(root, restored).is_stale(version)
    assert (root / restored.assets.assets["coins"].file).with_suffix(".png").read_bytes() == original
    assert (root / "art/coins.png").read_bytes() == repainted


def test_it_is_current_in_a_crlf_checkout_with_other_last_bits(win, tmp_path, monkeypatch):
    root = shutil.copytree(win[0], tmp_path / "elsewhere")
    for path in [*root.rglob("*.json"), *root.rglob("*.xml")]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    frame = outline.Timeline.frame

    def nudged(timeline, time):
        return [
            node._replace(x=math.nextafter(node.x, 0), scale_x=math.nextafter(node.scale_x, 9))
            for node in frame(timeline, time)
        ]

    monkeypatch.setattr(outline.Timeline, "frame", nudged)
    monkeypatch.setattr("studio.references.fingerprint.engine", lambda: "another machine")
    project = load_project(root)
    assert [each.stale for each in summaries(root, project)] == [False]
    assert words(judge_after(root, project, {GRAVITY: 1}), win[2]) == ["preset coin_spill: gravityY 300 → 1"]


def test_the_cache_gives_the_same_answer_without_laying_the_round_out(win, monkeypatch):
    root, project, _ = win
    retimed = edited(project, {DEAL: 401})
    assert not summaries(root, retimed)[0].stale
    answer_cache._recent.clear()
    monkeypatch.setattr("studio.references.fingerprint.build_timeline", None)
    assert not summaries(root, project)[0].stale
    assert not summaries(root, retimed)[0].stale
    assert summaries(root, edited(retimed, {GRAVITY: 1}))[0].stale


def test_a_release_that_presents_the_same_values_differently_is_noticed(win, monkeypatch):
    root, project, version = win
    frame = outline.Timeline.frame
    monkeypatch.setattr(outline.Timeline, "frame", lambda timeline, time: frame(timeline, time)[1:])
    monkeypatch.setattr("studio.references.fingerprint.engine", lambda: "a later release")
    assert [change.where for change in changes(Judge(root, project), version)] == ["Winstage"]


def test_stale_references_are_grouped_by_cause(cards):
    root, project = cards
    for play in ({"seed": 1}, {"seed": 2}):
        recorded(root, project, recipe_of(project, last_ms=300, play=play))
    for phase in ("hole", "turn"):
        recorded(root, project, recipe_of(project, phase))
    causes = stale_by_cause(judge_after(root, project, {GRAVITY: 420, DEAL: 250}), load_references(root)[0])
    assert [([each.words for each in said], [each.id for each in group]) for said, group in causes] == [
        (["gravityY 300 → 420"], ["VIS-HEDGE-WIN-01", "VIS-HEDGE-WIN-02"]),
        (["stagger_ms 300 → 250"], ["VIS-HEDGE-HOLE-01"]),
    ]


def test_what_changed_between_two_versions(cards):
    root, project = cards
    recorded(root, project)
    older, newer = recorded(root, edited(project, {GRAVITY: 420, DEAL: 1})).versions
    assert [change.words for change in changes_between(root, older, newer)] == ["gravityY 300 → 420"]


def test_altered_kept_values_are_not_restored(cards):
    root, project = cards
    version = recorded(root, project).current
    (kept,) = (root / "references/kept").glob(f"{version.captured.values[:8]}*.json")
    values = json.loads(kept.read_text(encoding="utf-8"))
    values["parts"]["presets"]["coin_spill"]["config"]["gravityY"] = 5
    kept.write_text(json.dumps(values))
    assert "altered" in words(judge_after(root, project, {GRAVITY: 420}), version)[0]


def test_it_follows_its_scenario_through_renames_until_the_round_is_replaced(win):
    root, project, version = win
    for old, new in (("win", "best"), ("best", "good")):
        project = edited(project, rename_scenario(project, old, new))
    assert not Judge(root, project).is_stale(version)
    judge = judge_after(root, project, keep_scenario(project, "good", project.scenarios["tie"]))
    assert judge.is_stale(version)
    assert "scenario win: its round changed" in words(judge, version)
    restored = edited(judge.project, restore(judge, version))
    assert not Judge(root, restored).is_stale(version)
