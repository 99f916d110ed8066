import json
import os
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from studio.art.grid import propose_grid
from studio.art.sheets import read_sheet
from studio.base.errors import InputError
from studio.blocks.asset_uses import Use, asset_uses
from studio.particles.keys import choices_of
from studio.particles.preset import Preset
from studio.particles.rescale import with_scale_times
from studio.particles.retexture import with_texture
from studio.play.characters_shown import lacking_glyphs
from studio.project.asset_files import Source
from studio.project.assets import Asset
from studio.project.edits import edited
from studio.project.intake.asset_changes import following, replacing
from studio.project.intake.asset_keys import likely_replaced
from studio.project.intake.frame_matching import frames_asked_for, match_frames
from studio.project.intake.importing import copy_into_project, import_asset
from studio.project.intake.sources import sources_among
from studio.project.media import Media
from studio.project.settings import TEMPLATES
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.outside import shared
from tests.samples import sample, sample_root, winstage


@pytest.fixture
def root(tmp_path):
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def image(path, width):
    Image.new("RGB", (width, 8), "red").save(path)
    return path


def atlas(path, page):
    frames = {name: {"frame": {"x": x, "y": 0, "w": 4, "h": 4}} for name, x in (("a", 0), ("b", 4))}
    path.write_text(json.dumps({"frames": frames, "meta": {"image": page}}))
    return path


def test_copies_are_reused_and_never_overwritten(root, tmp_path):
    assert copy_into_project(root, [image(tmp_path / "a.png", 8)], "art") == ["art/a.png"]
    assert copy_into_project(root, [image(tmp_path / "a.png", 9)], "art") == ["art/a-2.png"]
    assert copy_into_project(root, [image(tmp_path / "A.png", 10)], "art") == ["art/A-3.png"]
    assert copy_into_project(root, [image(tmp_path / "a.png", 9)], "art") == ["art/a-2.png"]
    assert Image.open(root / "art/a.png").width == 8
    with pytest.raises(InputError, match=r"gone\.png"):
        copy_into_project(root, [tmp_path / "a.png", tmp_path / "gone.png"], "art")
    assert len(list(root.rglob("*"))) == 4


def test_files_that_belong_together_are_one_asset(root, tmp_path):
    sheet, page = atlas(tmp_path / "gems.json", "stale.png"), image(tmp_path / "page.png", 8)
    (source,) = sources_among([page, sheet])
    frames = [image(tmp_path / f"f{number}.png", number) for number in (10, 9, 1)]
    (loose,) = sources_among(frames)
    media = Media(root, {"gems": import_asset(root, source), "loose": import_asset(root, loose)})
    assert [*media.sheet("gems").frames] == ["a", "b"]
    assert [*media.sheet("loose").frames] == ["f1", "f9", "f10"]
    assert sources_among([sample_root() / "art/coins.png"])[0].path.name == "coins.json"


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *{"spinningCoin.json": 15, "flares.json": 5, "rotated-atlas.json": 162, "cards.json": 54}.items(),
        *{"trimsheet.json": 6, "seacreatures_json.json": 198, "tp3.json": 186, "symbols.json": 10}.items(),
        *{"shoebot.xml": 11, "desyrel.xml": 95, "shortStack.fnt": 81}.items(),
    ],
)
def test_real_art_reads_from_its_copy(root, name, count):
    media = Media(root, {"it": import_asset(root, shared(f"art/{name}"))})
    assert len(media.font("it").glyphs if media.font("it") else media.sheet("it").frames) == count


def test_a_half_written_file_keeps_the_last_good_picture(root):
    file, whole = image(root / "a.png", 8), image(root / "b.png", 20).read_bytes()
    media = Media(root, {"a": Asset(kind="picture", file="a.png")})
    media.load_all()
    file.write_bytes(whole[:40])
    assert [media.reload_changed(), media.reload_changed()] == [[], ["a"]]
    assert media.sheet("a").first.width == 8
    with pytest.raises(InputError, match=r"a\.png"):
        media.require_all()
    file.write_bytes(whole)
    assert [media.reload_changed() for _ in range(3)] == [[], ["a"], []]
    assert (media.sheet("a").first.width, media.problems) == (20, {})


def test_a_page_that_arrives_late_is_noticed(root):
    atlas(root / "gems.json", "page.png")
    os.utime(root, (0, 0))
    media = Media(root, {"gems": Asset(kind="picture", file="gems.json")})
    media.load_all()
    assert "missing" in str(media.problems["gems"])
    image(root / "page.png", 8)
    media.reload_changed()
    media.reload_changed()
    assert [*media.sheet("gems").frames] == ["a", "b"]


def test_a_frame_that_links_out_of_the_project_is_not_read(root, tmp_path):
    (root / "frames").mkdir()
    (root / "frames/1.png").symlink_to(image(tmp_path / "private.png", 8))
    with pytest.raises(InputError, match="leads out"):
        Media(root, {"a": Asset(kind="picture", file="frames")}).require_all()


def test_a_lacking_texture_is_a_placeholder_and_stops_only_a_capture_that_would_show_it(tmp_path):
    create_project(root := tmp_path / "game", "cards")
    assert Media(root, {}).sheet("sparks").first.pixels.any()
    lacking = Preset(texture="sparks", config={}).model_dump_json()
    (root / "presets/spare.json").write_text(lacking)
    load_project(root).require_textures()
    (root / "presets/coin_spill.json").write_text(lacking)
    refusal = winstage("capture", root, "--scenario", "win", "-o", tmp_path / "out.mp4", status=2)
    assert "no picture 'sparks'" in refusal.stderr


@pytest.mark.parametrize(
    "pattern", ["{suit}{Rank}", "{rank}_of_{suit}.png", "card{Suit}{R}", "{R}{S}", "deck/{s}{number:02}"]
)
def test_a_deck_is_matched_however_it_is_named(pattern):
    ranks = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
    deck = {
        short + suit[0]: pattern.format(
            **{"suit": suit, "Suit": suit.title(), "s": suit[0], "S": suit[0].upper(), "number": number},
            **{"rank": rank, "Rank": rank.title(), "R": rank if rank.isdigit() else short},
        )
        for number, (short, rank) in enumerate(zip("A23456789TJQK", ranks, strict=True), 1)
        for suit in ("spades", "hearts", "diamonds", "clubs")
    } | {"back": "cardBack_red"}
    assert match_frames(frames_asked_for(sample(), "cards"), ["joker", *deck.values()]) == (deck, {})


@given(st.integers(1, 6), st.integers(2, 6), st.integers(16, 30), st.integers(1, 3))
def test_a_grid_with_gaps_is_found(rows, columns, side, margin):
    cell = np.pad(np.full((side - 2 * margin,) * 2 + (4,), 255, np.uint8), [(margin,) * 2] * 2 + [(0, 0)])
    assert propose_grid(np.tile(cell, (rows, columns, 1)), "sheet.png") == ((side, side), True)


def test_no_plain_picture_of_the_sample_is_taken_for_a_grid():
    files = [asset.file for asset in sample().assets.assets.values() if asset.file.endswith((".png", ".jpg"))]
    assert files
    assert not [
        file for file in files if propose_grid(read_sheet(sample_root() / file).first.pixels, file).likely
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"scale": 0.5}),
        (
            {"scale": {"start": 2, "end": 1, "ease": "Sine"}},
            {"scale": {"start": 1, "end": 0.5, "ease": "Sine"}},
        ),
        ({"scaleX": [1, 3]}, {"scaleX": [0.5, 1.5], "scaleY": 0.5}),
    ],
)
def test_scaling_particles(before, after):
    assert with_scale_times(Preset(config=before), 0.5).config == after


def test_replacing_a_texture_moves_its_presets_only_if_their_frames_are_gone(tmp_path):
    project, asset = sample(), Asset(kind="picture", file="x.json")
    media, same = Media(sample_root(), project.assets.assets), read_sheet(sample_root() / "art/coins.json")
    assert edited(project, replacing(project, media, "coins", asset, same)).presets == project.presets
    other = Source("picture", atlas(tmp_path / "x.json", image(tmp_path / "x.png", 8).name)).read()
    moved = edited(project, replacing(project, media, "coins", asset, other))
    assert moved.presets["coin_spill"].config["frame"] == ["a", "b"]


@pytest.mark.parametrize(
    ("played", "old", "new", "expected"),
    [
        ("0 1 2", "0 1 2", "0 1 2 3 4", "0 1 2 3 4"),
        ("0 1", "0 1 2", "0 1 2 3 4", "0 1"),
        ("c1 c2 c1", "c1 c2", "c1 c2 gem", "c1 c2 c1"),
        ("c1 c2", "c1 c2 gem", "c1 c2 c3 gem", "c1 c2 c3"),
        ("c1 c2 c3", "c1 c2 c3 gem", "c1 c2 gem", "c1 c2"),
        ("red blue", "missing", "blue green red", "red blue"),
    ],
)
def test_a_preset_follows_its_spin_into_a_new_texture(played, old, new, expected):
    preset = Preset(config={"anim": "spin"}, anims=[{"key": "spin", "frames": played.split()}])
    moved = following(preset, "shower", "new", old.split(), new.split())
    assert (moved.texture, moved.anims[0]["frames"]) == ("new", expected.split())


def test_uses():
    uses = asset_uses(edited(sample(), {("assets", "assets", "spare"): Asset(kind="sound", file="a.wav")}))
    assert uses.keys() == sample().assets.assets.keys()
    assert set(uses["coins"]) == {Use("layer", "coin_spill"), Use("preset", "coin_spill")}
    assert uses["background_portrait"] == [Use("layer", "background"), Use("clip", "background")]
    assert Use("cue", "flop_flip") in uses["card_flip"]
    assert Use("layer", "win_amount") in uses["display_font"]


def test_the_command_line_imports_or_says_what_is_unclear(tmp_path):
    create_project(root := tmp_path / "game", "cards")
    sheet = atlas(tmp_path / "gems.json", image(tmp_path / "gems.png", 8).name)
    assert "up, disabled;" in winstage("asset", "import", root, sheet, "--key", "button", status=2).stderr
    assert "usable name" in winstage("asset", "import", root, sheet, "--key", "a b", status=2).stderr
    assert not (root / "art/gems").exists()
    winstage("asset", "import", root, sheet, "--key", "chip", "--frame", "b")
    shutil.move(sheet, tmp_path / "elsewhere.json")
    assert Media(root, load_project(root).assets.assets).sheet("chip").first.width == 4


def test_only_sure_symbols_are_paired_and_a_bare_letter_is_a_guess():
    offered = ["sym_J", "sym_wild", "sym_wild_blur", "sym_scatter", "m1_2x", "sym_h1@2x.png", "sym_h10"]
    sure, guesses = match_frames(frames_asked_for(sample("slot"), "symbols"), offered)
    assert sure == {"W": "sym_wild", "S": "sym_scatter", "H1": "sym_h1@2x.png"}
    assert guesses == {"J": "sym_J"}


@pytest.mark.parametrize(
    ("frames", "runs"),
    [
        ("ice_00 ice_01 ruby_00 ruby_01", ["ice_00 ice_01", "ruby_00 ruby_01"]),
        ("gem1_0 gem1_1 gem2_0 gem2_1", ["gem1_0 gem1_1", "gem2_0 gem2_1"]),
        ("c9@2x.png c10@2x.png", ["c9@2x.png c10@2x.png"]),
        ("front side back", ["front side back"]),
    ],
)
def test_each_numbered_run_spins_by_itself(frames, runs):
    preset = with_texture(Preset(config={}), "gems", frames.split(), spin=True)
    assert [" ".join(anim["frames"]) for anim in preset.anims] == runs
    assert choices_of(preset.config["anim"], "anims") == [anim["key"] for anim in preset.anims]


@pytest.mark.parametrize(
    ("kind", "name", "key"),
    [
        *(("picture", name, None) for name in ("rays.png", "title.png", "mascot", "reel_stop.png")),
        ("picture", "Coins.json", "coins"),
        ("font", "gold_font.xml", "display_font"),
        ("font", "other.xml", None),
    ],
)
def test_a_file_is_offered_as_a_replacement_only_by_its_name(tmp_path, kind, name, key):
    assert likely_replaced(sample("slot"), Source(kind, tmp_path / name)) == key


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_samples_font_has_all_that_they_show(template):
    project = sample(template)
    font = Media(sample_root(template), project.assets.assets).font("display_font")
    assert lacking_glyphs(project, "display_font", font) == ""
