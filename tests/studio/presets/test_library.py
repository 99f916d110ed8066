import re

import numpy as np
import pytest

from assets.sources.particles.textures import build_textures
from studio.art.sheets import read_sheet
from studio.particles.cues import played
from studio.particles.keys import choices_of
from studio.particles.preset import Preset
from studio.particles.simulation import Simulation
from studio.presets.art import library_sheet, usual_size
from studio.project.preset_library import library
from tests.samples import sample

F048 = {
    "frame": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    "lifespan": 4000,
    "speedY": {"min": -350, "max": -100},
    "speedX": {"min": -200, "max": 200},
    "gravityY": 300,
    "rotate": {"min": -40, "max": 40},
    "quantity": 3,
    "frequency": 25,
}


def test_f048_is_its_table_and_the_fade_is_the_samples():
    assert library()["f048_table"].preset.config == F048
    assert library()["f048_fade"].preset.config == sample().presets["coin_spill"].config


def test_every_file_is_offered_and_no_two_share_an_animation(request):
    folder = request.config.rootpath / "presets" / "library"
    assert {path.stem for path in folder.glob("*.json")} == set(library())
    presets = [entry.preset for entry in library().values()]
    keys = [anim["key"] for preset in presets for anim in preset.anims]
    assert len(set(keys)) == len(keys)
    assert {usual_size(preset) for preset in presets if preset.texture == "coins"} == {1}


@pytest.mark.parametrize("name", [name for name in library() if not name.startswith("f048")])
def test_a_preset_uses_real_frames_and_is_over_before_the_win_is_hidden(name):
    preset, frames = library()[name].preset, list(library_sheet(library()[name]).frames)
    used = [*choices_of(preset.config.get("frame", []), "frames")]
    used += [frame for anim in preset.anims for frame in anim["frames"]]
    assert used
    assert set(used) <= set(frames)
    cued, actions = played(preset, 120)
    simulation = Simulation(cued, frames, seed=3, rate=60, x=640, y=440, actions=actions)
    counts = simulation.alive_counts(300)
    assert counts.max() >= 40
    assert counts[-1] == 0
    for step in range(120):
        state = simulation.at(step)
        assert np.isfinite([state.x, state.y, state.scale_x, state.angle, state.alpha]).all()


def test_the_textures_are_what_their_sources_draw(tmp_path):
    build_textures(tmp_path)
    for file in {entry.texture_file for entry in library().values() if entry.preset.texture != "coins"}:
        built, kept = read_sheet(tmp_path / file.name).frames, read_sheet(file).frames
        assert list(built) == list(kept)
        for name, picture in kept.items():
            assert np.abs(built[name].pixels.astype(int) - picture.pixels).mean() < 1
            alpha = picture.pixels[..., 3]
            assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) <= 8, name


@pytest.mark.parametrize("name", library())
def test_a_description_does_not_say_where_the_emitter_stands(name):
    assert not re.search("plate|foot of|round a reel", library()[name].preset.about)


def test_a_place_outlives_its_description_and_a_copy_by_the_first_version_keeps_it():
    rain = library()["coin_rain"].preset.model_dump(mode="json")
    assert Preset.model_validate(rain | {"about": "Ours."}).place == "top"
    first = {"about": "Coins fall across the whole stage, the larger ones in front.", "config": {}}
    assert Preset.model_validate(first).model_dump()["place"] == "top"
    assert "place" not in Preset(config={}).model_dump()
