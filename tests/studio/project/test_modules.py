"""Modules and parts are taken in, dropped and saved, and the game plays on."""

import json
import shutil
from itertools import combinations

import pytest

from studio.base.errors import InputError
from studio.project.changes.event_module import module_of_events
from studio.project.changes.modules import drop_module, kept_in_its_place, move_module, take_module, why_not
from studio.project.changes.parts import add_pile, drop_part, remove_pile, take_part
from studio.project.changes.resize import resize_stage
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.module_library import modules_in, read_module, shipped_folder
from studio.project.module_saving import save_module
from studio.project.scenario import Scenario
from studio.project.settings import Size
from studio.project.storage import file_text, load_project, save_project
from studio.project.templates import create_project
from tests.samples import played, sample, sample_root
from tests.studio.flow.own_flows import said, word_clip
from tests.studio.flow.slot_rounds import meters, names, slot_round, spin

MODULES = ("free_spins", "expanding_wild", "cascade", "hold_and_win")
FEATURE_SCENARIOS = ("bonus-close", "retrigger", "expanding-wild", "cascade", "hold-and-win", "combined")
PICK = {
    ("flow", "events"): {
        "pick": {
            "steps": [
                {"set": {"picks": "event.count"}},
                {"call": "open_chest"},
                {"call": "leave_feature"},
            ]
        },
        "other": {"steps": [{"phase": "other", "steps": [{"wait": "show_ms"}]}]},
    },
    ("flow", "routines", "open_chest"): {
        "steps": [{"phase": "chest", "steps": [{"clip": "chest", "on": "chest", "length": "show_ms"}]}]
    },
    ("flow", "variables", "picks"): {"start": 0},
    ("flow", "scene", 6): {"clip": "message", "when": "picks", "given": {"words": "caption('picks')"}},
    ("captions", "words", "picks"): "PICK ONE",
    ("clips", "chest"): {"layers": {"lid": {"picture": {"asset": "chest", "width": 90, "height": 90}}}},
    ("layout", "layers", "chest"): {"depth": 17, "landscape": {"x": 300, "y": 200}},
    ("assets", "assets", "chest"): {"kind": "picture", "file": "art/chest.png"},
    ("assets", "assets", "creak"): {"kind": "sound", "file": "sounds/creak.wav"},
}


def shipped_module(name):
    return read_module(shipped_folder() / name)


def game(tmp_path, template="slot", name="game"):
    create_project(root := tmp_path / name, template)
    return root, load_project(root)


def without(project, *modules):
    for name in modules:
        project = edited(project, drop_module(project, name))
    return project


def game_with_pick(tmp_path):
    root, project = game(tmp_path, name="first")
    shutil.copy(sample_root("cards") / "art/chip.png", root / "art/chest.png")
    shutil.copy(sample_root("cards") / "sounds/card_flip.wav", root / "sounds/creak.wav")
    project = edited(project, PICK)
    rows = [
        {"id": "creak", "anchor": "chest.start", "action": "play_sound", "target": "creak"},
        {"id": "echo", "anchor": "cue.creak", "offset_ms": 90, "action": "play_sound", "target": "creak"},
    ]
    changes = {
        ("timing", "cues"): [*project.timing.cues, *rows],
        ("timing", "phases", "chest", "durations", "show_ms"): 1234,
        ("animations", "phases", "chest"): {"sequence": "The lid opens."},
    }
    return root, edited(project, changes)


def pick_round():
    return slot_round(spin(events=[{"type": "pick", "count": 3}]))


def test_the_slot_template_is_its_own_files_and_the_librarys_modules():
    assert sample("slot").flow.modules == MODULES
    assert {*modules_in(shipped_folder())} >= {*MODULES}
    for file, content in sample("slot").files().items():
        assert (sample_root("slot") / file).read_text("utf-8") == file_text(content), file


@pytest.mark.parametrize("name", [*modules_in(shipped_folder())])
def test_each_module_of_the_library_plays_alone_in_a_bare_slot(name, tmp_path):
    root, project = game(tmp_path)
    bare = without(project, *MODULES)
    for asset in (asset for key, asset in project.assets.assets.items() if key not in bare.assets.assets):
        (root / asset.file).unlink()
    entry = shipped_module(name)
    project = edited(bare, take_module(bare, root, entry))
    assert project.timing.cues[len(bare.timing.cues) :] == entry.brings.cues
    assert entry.module.phases.keys() <= project.animations.phases.keys()
    assert {*project.vocabulary.clips} <= project.clips.keys()
    assert project.vocabulary.captions.keys() <= project.captions.words.keys()
    assert all((root / asset.file).is_file() for asset in project.assets.assets.values())
    assert without(project, name) == bare


def test_one_file_in_the_library_is_a_module_with_its_own_clip(tmp_path):
    shutil.copytree(shipped_folder(), library := tmp_path / "library")
    step = {"clip": "gift", "given": {"words": "event.name"}}
    module = {
        "title": "Gift",
        "events": {"gift": {"steps": [{"phase": "gift", "steps": [step]}]}},
        "brings": {"clips": {"gift": word_clip()}},
    }
    (library / "gift").mkdir()
    (library / "gift/module.json").write_text(json.dumps(module))
    root, project = game(tmp_path)
    project = edited(project, take_module(project, root, modules_in(library)["gift"]))
    timeline = played(slot_round(spin(events=[{"type": "gift", "name": "A PONY"}])), project)
    assert [*said(timeline, timeline.find_phase("gift").start)] == ["A PONY"] and not timeline.notices


def test_dropping_removes_only_what_nothing_else_uses(tmp_path):
    root, full = game(tmp_path)
    project = without(full, "hold_and_win")
    assert full.clips.keys() - project.clips.keys() == {
        "hold_intro",
        "hold_outro",
        "hold_return",
        "jackpot",
        "flying_prize",
    }
    assert full.assets.assets.keys() - project.assets.assets.keys() == {"lock"}  # Free spins share the music.
    assert "respin_counter" not in project.captions.words and "jackpot" not in project.document.popups
    save_project(project, root, full)
    assert load_project(root) == project

    row = {
        "id": "mine",
        "anchor": "line_win.start",
        "action": "play_clip",
        "target": "win",
        "clip": "jackpot",
    }
    used = edited(full, {("timing", "cues", len(full.timing.cues)): row})
    assert "jackpot" in without(used, "hold_and_win").clips


@pytest.mark.parametrize("dropped", [*combinations(MODULES, 1), MODULES[:2], MODULES], ids="+".join)
def test_a_round_with_a_dropped_feature_ends_on_the_right_amounts(dropped):
    project = without(sample("slot"), *dropped)
    for name in FEATURE_SCENARIOS:
        timeline, result = played(name, project), project.scenarios[name].round
        balance = project.settings.start_balance - result.cost + result.payout
        assert meters(timeline, timeline.end)[1:] == (result.payout, balance), name
        assert not timeline.faults, name


def test_taking_in_overwrites_nothing(tmp_path):
    root, project = game(tmp_path)
    project = without(project, "cascade")
    row = {"id": "pop", "anchor": "line_win.end", "action": "play_sound", "target": "drop"}
    own = {
        ("clips", "multiplier_banner"): project.clips["title"],
        ("captions", "words", "cascade_win"): "MINE",
        ("assets", "assets", "drop"): {"kind": "sound", "file": "sounds/tick.wav"},
        ("timing", "cues", len(project.timing.cues)): row,
    }
    before, entry = edited(project, own), shipped_module("cascade")
    after = edited(before, take_module(before, root, entry))
    assert after.clips["multiplier_banner"] == project.clips["title"]
    assert kept_in_its_place(before, entry) == ["multiplier_banner"]
    assert after.captions.words["cascade_win"] == "MINE"
    assert after.assets.assets["drop"].file == "sounds/tick.wav"
    anchors = {row.id: row.anchor for row in after.timing.cues}
    assert (anchors["pop"], anchors["pop_2"]) == ("line_win.end", "cascade_remove.start")
    with pytest.raises(InputError, match="has a module called cascade already"):
        take_module(after, root, entry)


def test_modules_run_in_the_order_that_the_project_chooses():
    def first_of(project):
        reels = {"expansions": [{"cell": [1, 0], "symbol": "W"}]}
        scenario = sample("slot").scenarios["cascade"].model_dump(mode="json")
        scenario["round"]["spin"] |= reels
        shown = names(played(Scenario(**scenario), project))
        return min(("wild_expand", "cascade_remove"), key=shown.index)

    project = sample("slot")
    assert first_of(project) == "wild_expand"
    assert first_of(edited(project, move_module(project, "cascade", 0))) == "cascade_remove"


def test_a_module_that_could_not_play_is_refused_with_the_reason():
    assert "does not have: wins" in why_not(sample("cards"), shipped_module("cascade"))
    assert "would never play" in why_not(sample("cards"), shipped_module("expanding_wild"))


def test_events_become_a_module_that_plays_as_they_did(tmp_path):
    _, before = game_with_pick(tmp_path)
    after = edited(before, module_of_events(before, "Pick bonus!", ["pick"]))
    module = after.modules["pick_bonus"]
    assert ([*module.events], [*module.routines], [*module.variables]) == (
        ["pick"],
        ["open_chest"],
        ["picks"],
    )
    assert [*after.flow.events] == ["other"] and len(module.scene) == 1
    old, new = played(pick_round(), before), played(pick_round(), after)
    middle = old.find_phase("chest").start + 100
    assert (names(old), old.frame(middle), old.sounds) == (names(new), new.frame(middle), new.sounds)


def test_a_saved_module_takes_all_that_it_needs_to_another_project(tmp_path):
    root, first = game_with_pick(tmp_path)
    first = edited(first, module_of_events(first, "Pick", ["pick"]))
    old = played(pick_round(), first)
    wide = edited(first, resize_stage(first, "landscape", Size(width=1920, height=1080)))
    for _ in range(2):  # Saving again replaces it.
        save_module(wide, root, "pick", tmp_path / "library/pick")
    shutil.rmtree(root)

    root, plain = game(tmp_path)
    second = edited(plain, take_module(plain, root, read_module(tmp_path / "library/pick/module.json")))
    new, middle = played(pick_round(), second), old.find_phase("chest").start + 100
    assert (new.end, new.frame(middle), new.sounds) == (old.end, old.frame(middle), old.sounds)
    assert second.animations.of("chest").sequence == "The lid opens."
    media = Media(root, second.assets.assets)
    assert media.sheet("chest") and not media.problems
    assert without(second, "pick") == plain


def test_a_module_is_never_saved_over_something_else(tmp_path):
    root, project = game(tmp_path)
    (tmp_path / "letters").mkdir()
    (tmp_path / "letters/one.txt").write_text("mine")
    for folder in (tmp_path / "letters", tmp_path / "letters/one.txt", root, root / "clips"):
        with pytest.raises(InputError):
            save_module(project, root, "cascade", folder)
    (root / "sounds/drop.wav").unlink()
    with pytest.raises(InputError, match=r"drop\.wav"):
        save_module(project, root, "cascade", tmp_path / "cascade")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["game", "letters"]


@pytest.mark.parametrize(
    ("brings", "cause"),
    [
        ({"clips": {"a": {"skip_to": "b"}}}, "brings.clips.a: skip_to: there is no section 'b'"),
        ({"sounds": {}}, "brings.sounds: is not a known key"),
        ({"assets": {"a": {"kind": "sound", "file": "../a.wav"}}}, "is not a path inside"),
        ({"assets": {"a": {"kind": "sound", "file": "a.wav"}}}, r"a\.wav"),
        ({"cues": [{"id": "a", "anchor": "cue.a", "action": "play_sound", "target": "tick"}]}, "on itself"),
        ({"layers": {"a": {"depth": 1, "anchor": "a"}}}, "in a circle"),
    ],
)
def test_a_broken_module_is_refused_by_name(brings, cause, tmp_path):
    (file := tmp_path / "module.json").write_text(json.dumps({"events": {"a": {}}, "brings": brings}))
    with pytest.raises(InputError, match=cause):
        edited(sample("slot"), take_module(sample("slot"), tmp_path / "game", read_module(file)))


def test_the_cards_come_into_a_slot_with_their_art_and_leave_again(tmp_path):
    root, plain = game(tmp_path)
    project = edited(plain, take_part(plain, root, "cards"))
    project = edited(project, add_pile(project, "banker"))
    deal = {"do": "cards.deal", "given": {"cards": "event.cards", "to": "'banker'"}}
    dealing = edited(project, {("flow", "events"): {"deal": {"steps": [{"phase": "deal", "steps": [deal]}]}}})
    timeline = played(slot_round(spin(events=[{"type": "deal", "cards": ["Td", "9s"]}])), dealing)
    lying = [node for node in timeline.frame(timeline.find_phase("deal").end) if node.layer == "banker"]
    assert [node.content.frame for node in lying] == ["Td", "9s"]
    assert "Td" in Media(root, project.assets.assets).sheet("cards").frames
    with pytest.raises(InputError, match=r"event deal, step 1\.1"):
        drop_part(dealing, "cards")
    assert "banker" in edited(dealing, remove_pile(dealing, "banker")).layout.layers
    project = edited(project, remove_pile(project, "banker"))
    assert edited(project, drop_part(project, "cards")) == plain


def test_the_reels_come_into_a_card_game_and_leave_again(tmp_path):
    root, plain = game(tmp_path, "cards")
    project = edited(plain, take_part(plain, root, "reels"))
    timeline = played("win", project)
    assert len({node.id for node in timeline.frame(0) if node.layer == "symbols"}) == 15
    assert edited(project, drop_part(project, "reels")) == plain
