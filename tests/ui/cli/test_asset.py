import numpy as np
import pytest

from studio.audio.samples import SAMPLE_RATE
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from tests.art_files import HOWLER_SPRITE, PHASER_SPRITE, atlas_of, audio_sprite, digits_font
from tests.outline_fonts import FILES
from tests.samples import winstage


@pytest.fixture
def root(tmp_path):
    create_project(tmp_path / "game", "cards")
    return tmp_path / "game"


def import_(root, *arguments, status=0):
    return winstage("asset", "import", root, *arguments, status=status).stderr


def media(root):
    return Media(root, load_project(root).assets.assets)


def heard(root, key):
    """Its length in milliseconds, pitch and peak."""
    samples = media(root).sound(key)[:, 0]
    pitch = np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples)
    return 1000 * len(samples) / SAMPLE_RATE, pitch, round(float(np.median(np.abs(samples))) * 2**0.5, 1)


@pytest.mark.parametrize("description", [PHASER_SPRITE, HOWLER_SPRITE])
def test_an_audio_sprite_imports_as_its_named_sounds(root, tmp_path, description):
    before = set(load_project(root).assets.assets)
    import_(root, audio_sprite(tmp_path, description), "--key", "sfx")
    assert set(load_project(root).assets.assets) - before == {"click"}
    assert (heard(root, "click"), heard(root, "card_flip")) == ((300, 400, 0.5), (250, 1000, 0.5))


def test_one_sound_of_an_audio_sprite_replaces_another(root, tmp_path):
    sprite = audio_sprite(tmp_path)
    assert "it has click, card flip" in import_(root, sprite, "--key", "ramp_loop", status=2)
    import_(root, sprite, "--key", "ramp_loop", "--sound", "click")
    assert heard(root, "ramp_loop") == (300, 400, 0.5) and "click" not in load_project(root).assets.assets


@pytest.mark.parametrize(
    ("sprite", "cause"),
    [
        (
            {"a": [0, 100], "late": [5000, 100]},
            "late: is empty: it runs from 5 to 5.1 s, and sfx.wav is 2.00",
        ),
        ({"a": "0,100"}, "should be [start, length]"),
        ({}, "names no sounds"),
    ],
)
def test_a_bad_audio_sprite_is_named_and_nothing_is_copied(root, tmp_path, sprite, cause):
    files = set(root.rglob("*.wav"))
    assert cause in import_(root, audio_sprite(tmp_path, {"sprite": sprite}), status=2)
    assert set(root.rglob("*.wav")) == files


def test_the_import_and_check_name_what_a_font_lacks(root, tmp_path):
    told = import_(root, digits_font(tmp_path / "digits.xml"), "--key", "display_font")
    lacking = "left out: space , . N O U W Y £"
    assert "'star.png'" in told and lacking in told
    assert lacking in winstage("check", root, status=1).stdout


def test_a_woff2_font_is_imported_and_what_it_lacks_is_named(root, tmp_path):
    (tmp_path / "title.woff2").write_bytes(FILES["black.woff2"])
    project = load_project(root)
    save_project(edited(project, {("settings", "currency", "symbol"): "元"}), root, project)
    lacking = "another face stands in: 元"
    assert lacking in import_(root, tmp_path / "title.woff2", "--key", "display_font")
    assert media(root).font("display_font").name.startswith("Roboto")
    assert lacking in winstage("check", root, status=1).stdout


@pytest.mark.parametrize(("options", "scale"), [((), 64 / 600), (("--own-size",), 1)])
def test_particles_keep_their_size_on_a_larger_texture(root, tmp_path, options, scale):
    import_(root, atlas_of(tmp_path / "big.json", ["d0", "d1"], 600), "--key", "coins", *options)
    assert load_project(root).presets["coin_spill"].config.get("scale", 1) == pytest.approx(scale, rel=1e-3)


def test_an_image_of_another_name_is_named(root, tmp_path):
    atlas, font = atlas_of(tmp_path / "gems.json", ["a", "b"]), digits_font(tmp_path / "digits.xml")
    for file in (atlas, font):
        image = file.with_suffix(".png").rename(tmp_path / f"{file.stem}_final.png")
        import_(root, file, status=2)
        import_(root, file, "--image", image)
        image.unlink()
    assert [*media(root).sheet("gems").frames] == ["a", "b"] and len(media(root).font("digits").glyphs) == 10


def test_a_guess_is_only_offered_until_it_is_paired(root, tmp_path):
    atlas = atlas_of(tmp_path / "states.json", ["red_up", "blue_up", "btn_disabled"])
    assert "up (perhaps blue_up)" in import_(root, atlas, "--key", "button", status=2).replace("red", "blue")
    import_(root, atlas, "--key", "button", "--pair", "up=red_up")
    assert load_project(root).assets.assets["button"].frames == {"up": "red_up", "disabled": "btn_disabled"}
