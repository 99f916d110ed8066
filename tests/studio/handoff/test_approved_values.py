"""Which values a pack has, and which of them it calls approved."""

import shutil

import pytest
from PIL import Image

from studio.approval.media_cache import MediaCache
from studio.audio.decode import read_sound
from studio.base.errors import InputError
from studio.handoff.export_report import Exported
from studio.handoff.pack import export_pack
from studio.handoff.readiness import readiness
from studio.project.changes.emitters import add_emitter
from studio.project.edits import ABSENT, edited
from studio.references.add_version import Target
from studio.references.outside_versions import add_file
from studio.references.review import approve, request_changes
from tests.handing_off import approved
from tests.packs import exact_output, gravity, packed_output, read, reasons, unapproved
from tests.referencing import GRAVITY, recipe_of, recorded

WIN, FLOP, RIVER = (f"VIS-HEDGE-{state}-01" for state in ("WIN", "FLOP", "RIVER"))
COINS = ("layout", "layers", "coin_spill")
BACKGROUND = ("layout", "layers", "background", "landscape", "scale")


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "pack"


def stop_ms(project, ms):
    row = [each.id for each in project.timing.cues].index("coins_stop")
    return {("timing", "cues", row, "offset_ms"): ms}


def opening(project, **options):
    return recipe_of(project, last_ms=600, fps=5, size=(160, 90), **options)


def sent_back(root, project, recipe, **options):
    return request_changes(root, recorded(root, project, recipe, **options).id, "Pat")


def packed(root, project, pack):
    return export_pack(root, project, pack).manifest


def test_a_capture_with_no_coin_in_it_does_not_approve_the_coins(cards, pack):
    root, project = cards
    approved(root, project, opening(project))
    heavy = edited(project, {GRAVITY: 5000})
    approved(root, heavy, recipe_of(project, "river", last_ms=1232, fps=60))
    manifest = packed(root, heavy, pack)
    assert (gravity(pack), manifest.presets[0].approved_in) == (300, (f"{WIN} v1",))
    assert [each.id for each in manifest.references] == [RIVER, WIN]


@pytest.mark.parametrize(
    "hiding",
    [{(*COINS, "depth"): -1}, {(*COINS, "landscape", "x"): 9000}, {(*GRAVITY[:3], "alpha"): 0}],
    ids=["covered", "off the stage", "transparent"],
)
def test_nor_does_one_whose_coins_cannot_be_seen(cards, pack, hiding):
    root, project = cards
    approved(root, edited(project, hiding), opening(project))
    manifest = packed(root, project, pack)
    assert not manifest.presets and "gravityY" in {each.name for each in manifest.unapproved}


@pytest.mark.parametrize("later", [False, True])
def test_a_value_that_was_sent_back_does_not_ship_with_another_approval(cards, pack, later):
    root, project = cards
    approved(root, project, opening(project))
    heavy = edited(project, {GRAVITY: 5000})
    steps = [
        lambda: sent_back(root, heavy, opening(project)),
        lambda: approved(root, heavy, recipe_of(project, "river", last_ms=2000)),
    ]
    for step in steps if later else reversed(steps):
        step()
    manifest = packed(root, heavy, pack)
    assert gravity(pack) == 300
    assert reasons(manifest) == {f"{RIVER} v1": "sent-back", f"{WIN} v2": "candidate"}
    assert f"sent back in {WIN} v2 (preset coin_spill: gravityY)" in " ".join(Exported(manifest, []).report())
    approve(root, WIN, "Pat", version=2)
    assert not reasons(packed(root, heavy, pack)) and gravity(pack) == 5000


def test_a_first_version_that_was_sent_back_holds_back_what_shows_the_same(cards, pack):
    root, project = cards
    sent_back(root, project, opening(project))
    approved(root, project, recipe_of(project, "flop"))
    approved(root, project, recipe_of(project, scenario="tie", last_ms=600))
    manifest = packed(root, project, pack)
    assert [each.id for each in manifest.references] == [FLOP] and not manifest.presets
    assert unapproved(manifest)["config.gravityY"] == f"{WIN} v1"


def test_sending_back_the_portrait_leaves_the_landscape_approved(cards, pack):
    root, project = cards
    portrait = sent_back(root, project, opening(project, play={"orientation": "portrait"}))
    landscape = approved(root, project, opening(project))
    manifest = packed(root, project, pack)
    assert [each.id for each in manifest.references] == [landscape.id] and gravity(pack) == 300
    assert unapproved(manifest)["coin_spill.portrait"] == f"{portrait.id} v1"


def test_what_is_approved_in_other_phases_is_not_what_was_sent_back(cards, pack):
    root, project = cards
    approved(root, project, opening(project))
    tuned = edited(project, {GRAVITY: 5000, BACKGROUND: 1.5})
    sent_back(root, tuned, opening(project))
    approved(root, tuned, recipe_of(project, "flop"))
    manifest = packed(root, tuned, pack)
    assert reasons(manifest) == {f"{WIN} v1": "overruled", f"{WIN} v2": "candidate"}
    assert (gravity(pack), read(pack, "layout.json")["layers"]["background"]["landscape"]["scale"]) == (
        300,
        1.5,
    )


def test_of_two_approvals_that_disagree_the_later_stands_and_the_other_is_named(cards, pack):
    root, project = cards
    later = recorded(root, edited(project, {GRAVITY: 420}), opening(project, play={"seed": 2}))
    earlier = approved(root, project, opening(project))
    approve(root, later.id, "Pat")
    manifest = packed(root, project, pack)
    assert gravity(pack) == 420 and [each.id for each in manifest.references] == [later.id]
    (told,) = (each for each in manifest.left_out if each.what == f"{earlier.id} v1")
    assert f"{later.id} v1 was approved later" in told.why
    assert told.changes == ("preset coin_spill: gravityY 300 → 420",)


def test_values_beyond_the_range_or_the_orientation_are_listed_everywhere(cards, pack):
    root, project = cards
    tuned = edited(project, stop_ms(project, 4500) | {(*COINS, "portrait", "scale"): 5})
    approved(root, tuned, opening(project))
    manifest = packed(root, tuned, pack)
    assert {"coins_stop", "coin_spill.portrait", "config.lifespan"} <= unapproved(manifest).keys()
    assert not {"coins_start", "coin_spill.landscape", "config.gravityY"} & unapproved(manifest).keys()
    warning = (
        (pack / "presets/coin_spill.js").read_text("utf-8").partition("NOT APPROVED")[2].partition("\n\n")[0]
    )
    assert "coins_stop" in warning and "portrait place of layer: win_plate, coin_spill" in warning
    for text in (
        " ".join(Exported(manifest, []).report(in_full=True)),
        *((pack / each).read_text("utf-8") for each in ("index.html", "flow.md")),
    ):
        assert "ortrait place of layer" in text and "coins_stop" in text


def test_nothing_comes_from_the_working_copy(cards, pack, tmp_path):
    root, project = cards
    approved(root, project, recipe_of(project))
    before = packed(root, project, tmp_path / "before")
    assert [each.approved_in for each in before.sounds if each.key == "ramp_loop"] == [(f"{WIN} v1",)]
    length = len(read_sound(root / "sounds/ramp_loop.wav"))
    shutil.copyfile(root / "sounds/card_flip.wav", root / "sounds/ramp_loop.wav")
    shutil.rmtree(root / "art")
    changes = {GRAVITY: 777, ("scenarios", "tie"): ABSENT, ("settings", "name"): "Other"}
    exported = export_pack(root, edited(project, stop_ms(project, 4500) | changes), pack)
    assert exported.manifest == before
    assert len(read_sound(pack / "sounds/desktop/ramp_loop.m4a")) == length
    assert {"preset coin_spill: gravityY 300 → 777", "cue coins_stop: offset_ms 2000 → 4500"} < {
        *exported.unshipped
    }
    assert "sound ramp_loop: sounds/ramp_loop.wav has changed" in exported.unshipped


@pytest.mark.parametrize("kind", ["gif", "storyboard"])
def test_a_silent_capture_approves_no_sound(cards, pack, kind):
    root, project = cards
    approved(root, project, recipe_of(project, kind=kind))
    manifest = packed(root, project, pack)
    assert manifest.presets and not manifest.sounds and "ramp_start" in unapproved(manifest)


def test_a_sound_that_is_heard_for_a_moment_is_not_approved(cards, pack):
    root, project = cards
    approved(root, project, recipe_of(project, "river", last_ms=1232, fps=60))
    sounds = {each.key: each.approved_in for each in packed(root, project, pack).sounds}
    assert (sounds["ramp_loop"], sounds["card_flip"]) == ((), (f"{RIVER} v1",))


def test_approvals_of_different_times_add_up_and_each_plays_as_it_was(cards, pack, qapp):
    root, project = cards
    wanted = {}

    def approve_now(project, recipe):
        wanted[approved(root, project, recipe).id] = exact_output(root, project, recipe)

    approve_now(project, opening(project))
    with Image.open(root / "art/coins.png") as coins:
        coins.rotate(180).save(root / "art/coins.png")
    changes = {GRAVITY: 900, ("scenarios", "win", "round"): project.scenarios["tie"].round}
    tuned = edited(project, changes | {("timing", "phases", "flop", "durations", "flip_ms"): 500})
    approve_now(tuned, recipe_of(tuned, "flop", size=(160, 90)))
    tuned = edited(tuned, add_emitter(tuned, "dust", "coin_spill", "turn"))
    approve_now(edited(tuned, {("layout", "layers", "dust", "hidden"): True}), recipe_of(tuned, "hole"))
    manifest = packed(root, tuned, pack)
    assert {each.id: packed_output(pack, each) for each in manifest.references} == wanted
    assert (gravity(pack), read(pack, "timing.json")["phases"]["flop"]["durations"]["flip_ms"]) == (300, 500)


def test_a_recording_of_the_build_leaves_the_approved_values_in_the_pack(cards, pack, tmp_path):
    root, project = cards
    approved(root, project, opening(project))
    frames = [Image.new("RGB", (8, 8), colour) for colour in ("red", "blue")]
    frames[0].save(tmp_path / "build.gif", save_all=True, append_images=frames[1:])
    add_file(root, project, Target("win", WIN), tmp_path / "build.gif", "implementation capture")
    approve(root, WIN, "Pat", version=2)
    assert [each.version for each in packed(root, edited(project, {GRAVITY: 1}), pack).references] == [1]
    assert gravity(pack) == 300


@pytest.mark.parametrize(
    ("pattern", "draft"),
    [
        ("*/reference.json", False),
        ("*/reference.json", True),
        ("*/v1.mp4", False),
        ("kept/*.json", False),
        ("kept/*/art/coins.png", False),
    ],
)
def test_anything_unreadable_stops_the_export_and_the_earlier_pack_stays(cards, pack, pattern, draft):
    root, project = cards
    approved(root, project, opening(project))
    before = packed(root, project, pack)
    for path in (root / "references").glob(pattern):
        path.write_bytes(b"<<<<<<< HEAD\n" + path.read_bytes())
    with pytest.raises(InputError, match="references"):
        export_pack(root, project, pack, draft=draft)
    assert read(pack, "manifest.json")["files"] == before.files and gravity(pack) == 300


def test_a_draft_has_todays_values_and_says_so_on_every_page(cards, pack):
    root, project = cards
    approved(root, project, opening(project))
    manifest = export_pack(root, edited(project, {GRAVITY: 420}), pack, draft=True).manifest
    assert gravity(pack) == 420 and manifest.draft and reasons(manifest) == {f"{WIN} v1": "stale"}
    assert not any(each.approved_in for each in (*manifest.presets, *manifest.sounds, *manifest.art))
    assert {each.key for each in manifest.sounds} == set(project.asset_keys("sound"))
    # The runtime's own code is the same in every pack.
    pages = [
        *pack.glob("*.html"),
        *pack.glob("*.md"),
        *pack.glob("presets/*.[jt]s"),
        pack / "runtime/game.d.ts",
    ]
    assert len(pages) == 7 and all("DRAFT" in path.read_text("utf-8") for path in pages)
    packed(root, project, pack)
    assert not any("DRAFT" in path.read_text("utf-8") for path in pages)


def test_each_capture_that_is_said_to_close_a_gap_closes_it(cards):
    root, project = cards
    before = readiness(root, project, lambda *_: None)
    assert before.approved_values == 0 and before.gaps
    for gap in before.gaps:
        approve(root, recorded(root, project, gap.remedy.recipe).id, "Pat")
    after = readiness(root, project, lambda *_: None)
    assert not after.gaps and not after.left_out and after.never_shown == before.never_shown
    assert after.approved_values > 0.85 * after.values


def test_what_a_capture_shows_is_tried_once_and_never_taken_for_another_capture(cards, pack, monkeypatch):
    root, project = cards
    tried, varied = [], MediaCache.varied
    monkeypatch.setattr(MediaCache, "varied", lambda *given: tried.append(given) or varied(*given))

    def lacks_the_rest():
        return any(
            each.path[2:] == ("flop", "durations", "rest_ms")
            for each in packed(root, project, pack).unapproved
        )

    approved(root, project, recipe_of(project, "flop", last_ms=450, fps=7, size=(160, 90)))
    assert lacks_the_rest()
    assert tried
    tried.clear()
    assert lacks_the_rest()
    assert tried == []
    approved(root, project, recipe_of(project, "flop", fps=7, size=(160, 90)))
    assert not lacks_the_rest()


def test_other_seeds_of_one_range_are_approved_with_no_more_trials(cards, pack, monkeypatch):
    root, project = cards
    approved(root, project, recipe_of(project, "flop", last_ms=450, fps=7, size=(160, 90)))
    alone = packed(root, project, pack)
    tried, varied = [], MediaCache.varied
    monkeypatch.setattr(MediaCache, "varied", lambda *given: tried.append(given) or varied(*given))
    for seed in (2, 3):
        recipe = recipe_of(project, "flop", last_ms=450, fps=7, size=(160, 90), play={"seed": seed})
        approved(root, project, recipe)
    manifest = packed(root, project, pack)
    assert tried == []
    assert manifest.unapproved == alone.unapproved
    assert {len(each.approved_in) for each in manifest.art} == {3}


@pytest.mark.parametrize("is_drawn_otherwise", [False, True])
def test_another_release_packs_only_a_capture_that_it_would_make_again(
    cards, pack, monkeypatch, is_drawn_otherwise
):
    root, project = cards
    approved(root, project, opening(project))
    monkeypatch.setattr("studio.references.fingerprint.engine", lambda: f"release {is_drawn_otherwise}")
    if is_drawn_otherwise:
        monkeypatch.setattr("studio.references.outline.shape_of", lambda *_: b"another shape")
    assert reasons(packed(root, project, pack)) == ({f"{WIN} v1": "stale"} if is_drawn_otherwise else {})
