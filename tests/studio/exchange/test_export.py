"""Exported presets: they come back the same, and TypeScript accepts them."""

import json
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.exchange.export import LANGUAGES, export_preset
from studio.exchange.importer import read_preset
from studio.exchange.plays import plays_of
from studio.project.edits import edited
from studio.project.preset_library import library
from tests.phaser.browser import HERE, PACKAGES
from tests.phaser.exported import AWKWARD_TEXT, playing
from tests.phaser.random_presets import random_preset
from tests.samples import sample


def comes_back(project, language):
    reading = read_preset(export_preset(project, "coin_spill", language), sample())
    assert (reading.preset, reading.problems) == (project.presets["coin_spill"], [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_presets_survive_export_and_import(language):
    for preset in (*map(random_preset, range(40)), *(entry.preset for entry in library().values())):
        comes_back(playing(preset), language)


@given(st.text() | st.just(AWKWARD_TEXT), st.sampled_from(LANGUAGES))
def test_any_text_survives(text, language):
    preset = {"about": text, "texture": text, "config": {"frame": [text], "name": text}}
    comes_back(edited(playing(preset), {("settings", "name"): f"A {text}"[:80]}), language)


def test_json_is_strict():
    data = json.loads(export_preset(sample(), "coin_spill", "json"))
    assert (data["format"], data["config"]["lifespan"], data["anims"], data["gravity_wells"]) == (
        1,
        4000,
        [],
        [],
    )


def test_the_coin_spill_has_the_times_and_places_of_its_specification():
    (play,) = plays_of(sample(), "coin_spill")
    assert play.ends == {"stop": 2000, "hide": 5000}
    assert [spot[1:4] for spot in play.spots.values()] == [(22, 640, 440), (22, 360, 760)]


def test_a_preset_that_no_layer_uses_plays_mid_stage():
    (play,) = plays_of(edited(sample(), {("presets", "spare"): {"config": {}}}), "spare")
    assert (play.spots["portrait"][2:4], play.ends) == ((360, 640), {"stop": 2000})


@pytest.mark.parametrize("package", PACKAGES)
def test_typescript_passes_strict_checking(package, tmp_path):
    compiler, node = HERE / "node_modules/typescript/bin/tsc", shutil.which("node")
    if not node or not compiler.exists():
        pytest.skip("needs Node.js, and `npm install` in tests/phaser")
    presets = [*map(random_preset, range(30)), *(entry.preset for entry in library().values())]
    for number, preset in enumerate(presets):
        (tmp_path / f"preset{number}.ts").write_text(
            export_preset(playing(preset), "coin_spill", "ts"), "utf-8"
        )
    flying = edited(playing(presets[0]), {("layout", "layers", "coin_spill", "fly_to"): "balance"})
    (tmp_path / "flying.ts").write_text(export_preset(flying, "coin_spill", "ts"), "utf-8")
    (tmp_path / "game.ts").write_text(
        "import { play } from './preset0';\n"
        "export const run = (scene: Phaser.Scene) => play(scene, { orientation: 'portrait' }).skip();\n"
        "// @ts-expect-error: there is no such cue, and it would pass if the types were lost\n"
        "export const wrong = (scene: Phaser.Scene) => play(scene, { cue: 'nope' });\n"
    )
    options = {
        "strict": True,
        "noEmit": True,
        "skipLibCheck": True,
        "noUnusedLocals": True,
        "target": "es2020",
    }
    types = {"phaser": [str(HERE / "node_modules" / package / "types/phaser.d.ts")]}
    options |= {"module": "esnext", "moduleResolution": "bundler", "paths": types, "types": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    done = subprocess.run(
        [node, compiler, "-p", tmp_path], capture_output=True, encoding="utf-8", timeout=200
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("language", ["js", "ts"])
def test_remarks_open_a_module_as_comments(language):
    text = export_preset(sample(), "coin_spill", language, ["DRAFT", "Not\napproved"])
    assert text.startswith("// DRAFT\n// Not approved\n// The particle preset")
