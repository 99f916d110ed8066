import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from assets.sources.craft.packing import write_atlas
from studio.base.errors import InputError
from studio.base.time import from_ms
from studio.particles.retexture import with_texture
from studio.presets import preset_edits
from studio.presets.emitter_presets import add_as_emitter, apply
from studio.project.edits import edited
from studio.project.intake.importing import import_asset
from studio.project.media import Media
from studio.project.preset_library import library
from studio.project.storage import load_project
from studio.project.templates import create_project
from studio.timeline.simulate import simulate
from tests.samples import played
from tests.studio.checks.traps import emitter_findings

LAYER = "coin_spill"
OWN_FRAMES = [f"turn_{number}" for number in range(6)]


class Game:
    def __init__(self, root):
        create_project(root, "cards")
        self.project = load_project(root)
        self.media = Media(root, self.project.assets.assets)

    def edit(self, changes):
        self.project = edited(self.project, changes)
        self.media.use(self.project.assets.assets)

    def apply(self, name, orientation="landscape"):
        self.edit(apply(self.project, self.media, LAYER, library().get(name, name), orientation))
        return self.project.presets[self.project.emitters()[LAYER]]

    def use_own_coins(self, folder, frames, spin, **config):
        write_atlas({name: Image.new("RGBA", (200, 200), "red") for name in OWN_FRAMES}, folder / "own.json")
        preset = with_texture(self.project.presets[LAYER], "own", frames, spin).model_dump()
        preset["config"] |= config
        asset = import_asset(self.media.root, folder / "own.json")
        self.edit({("assets", "assets", "own"): asset, ("presets", LAYER): preset})

    def paths(self, orientation):
        """Each particle's places on the stage, from birth to death."""
        timeline = played(project=self.project, orientation=orientation)
        nodes = timeline.frame(timeline.find_phase("win").start + from_ms(100))
        (node,) = [node for node in nodes if node.layer == LAYER]
        simulation, paths = simulate(node, node.content, self.media.sheet(node.content.preset.texture)), {}
        for state in map(simulation.at, range(300)):
            for serial, x, y in zip(state.serial, state.x, state.y, strict=True):
                paths.setdefault(serial, []).append((node.x + x * node.zoom, node.y + y * node.zoom))
        assert len(paths) > 50
        return [np.array(path) for path in paths.values()]


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "game")


@pytest.mark.parametrize(("orientation", "bar_top"), [("landscape", 656), ("portrait", 1130)])
def test_coins_bounce_on_the_hud_bar(game, orientation, bar_top):
    game.apply("floor_bounce", orientation)
    for path in game.paths(orientation):
        y = path[:, 1]
        assert y.max() + 19 == pytest.approx(bar_top, abs=4)
        assert y[y.argmax() :].min() < y.max() - 20


def test_in_the_other_orientation_no_coin_is_born_under_the_floor(game):
    floor = game.apply("floor_bounce").config["bounds"]["height"]
    assert all(path[0, 1] < floor - 50 for path in game.paths("portrait"))


@pytest.mark.parametrize("fitted_for", ["landscape", "portrait"])
@pytest.mark.parametrize(("orientation", "meter"), [("landscape", (1000, 688)), ("portrait", (128, 1167))])
def test_coins_land_on_the_balance_wherever_it_is(game, fitted_for, orientation, meter):
    game.edit({("layout", "layers", "balance", "landscape", "x"): 360})
    game.apply("fly_to_balance", fitted_for)
    assert max(np.hypot(*(path[-1] - meter)) for path in game.paths(orientation)) < 40


@pytest.mark.parametrize(
    ("orientation", "width", "height"), [("landscape", 2000, 720), ("portrait", 720, 2000)]
)
def test_rain_crosses_the_whole_stage(game, orientation, width, height):
    game.edit({("settings", "landscape", "width"): 2000, ("settings", "portrait", "height"): 2000})
    game.apply("coin_rain")
    births, deaths = (np.array([path[end] for path in game.paths(orientation)]) for end in (0, -1))
    assert births[:, 0].min() < 0.05 * width
    assert births[:, 0].max() > 0.95 * width
    assert births[:, 1].max() < -30
    assert deaths[:, 1].min() > height


def test_spinning_coins_of_the_artists_own_keep_their_spin_and_size_through_any_preset(game, tmp_path):
    game.use_own_coins(tmp_path, OWN_FRAMES, True, scale=0.25)
    rate = game.project.presets[LAYER].anims[0]["frameRate"]
    assert game.apply("confetti").texture == "confetti"
    for name in ("coin_storm", "fly_to_balance", "f048_table", "floor_bounce"):
        preset = game.apply(name)
        (anim,) = preset.anims
        assert (preset.texture, anim["frames"], anim["frameRate"]) == ("own", OWN_FRAMES, rate)
        assert preset.config["anim"] == anim["key"]
        assert "frame" not in preset.config
    assert preset.config["scale"] == {"min": 0.85 / 4, "max": 1.15 / 4}
    assert preset.config["bounds"]["height"] == 656 - 25


def test_only_the_frames_in_use_are_taken_from_a_shared_atlas(game, tmp_path):
    game.use_own_coins(tmp_path, OWN_FRAMES, False, frame=OWN_FRAMES[1:4])
    assert game.apply("fountain").anims[0]["frames"] == OWN_FRAMES[1:4]
    game.edit({("presets", LAYER, "config", "frame"): "turn_5"})
    game.apply(LAYER)
    assert game.apply("coin_rain").config["frame"] == ["turn_5"]


def test_f048_is_exact_on_the_sample_even_after_a_spinning_preset(game):
    game.apply("floor_bounce")
    assert game.apply("f048_table") == library()["f048_table"].preset


def test_an_emitter_placed_by_hand_stays_there(game):
    game.edit({("layout", "layers", LAYER, "landscape", "x"): 123})
    game.apply("sparkles")
    place = game.project.layout.layers[LAYER].landscape
    assert (place.x, place.y) == (123, 80)


def test_a_texture_is_copied_once_and_never_replaces_the_projects_own(game):
    game.edit({("assets", "assets", "lights"): {"kind": "picture", "file": "art/chip.png"}})
    assert [game.apply(name).texture for name in ("embers", "sparkles")] == ["lights_2"] * 2
    assert game.project.assets.assets["lights"].file == "art/chip.png"
    game.media.sheet("lights_2")
    assert not game.media.problems


@pytest.mark.parametrize(
    ("name", "cause"), [("coin_spill", "already"), ("Fountain", "one file"), ("a/b", "usable")]
)
def test_a_bad_new_name_is_refused(game, name, cause):
    game.apply("fountain")
    with pytest.raises(InputError, match=cause):
        game.edit(preset_edits.rename(game.project, "fountain", name))


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.sampled_from(["apply", "add", "copy"]), st.sampled_from(list(library()))), max_size=6
    )
)
def test_any_run_of_actions_loses_no_preset_and_shares_no_animation_key(tmp_path_factory, steps):
    game = Game(tmp_path_factory.mktemp("game"))
    for action, name in steps:
        before = game.project.presets
        if action == "apply":
            game.apply(name)
        elif action == "add":
            game.edit(add_as_emitter(game.project, game.media, library()[name], "win", "portrait")[1])
        else:
            game.edit(preset_edits.duplicate(game.project, game.project.emitters()[LAYER])[1])
        presets = game.project.presets
        assert all(presets[each] == preset for each, preset in before.items())
        assert {preset.texture for preset in presets.values()} <= set(game.project.asset_keys("picture"))
        keys = [anim["key"] for preset in presets.values() for anim in preset.anims]
        assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("name", library())
def test_only_the_f048_presets_fall_into_phasers_traps(game, name):
    game.apply(name)
    for orientation in ("landscape", "portrait"):
        found = emitter_findings(played(project=game.project, orientation=orientation), game.media)
        assert bool(found) == name.startswith("f048"), found
