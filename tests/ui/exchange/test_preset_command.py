"""`winstage preset`, through the real command line."""

import json
from pathlib import Path

import pytest

from studio.project.templates import create_project
from tests.samples import winstage

PASTE = Path(__file__).parents[2] / "studio/exchange/paste"


@pytest.fixture
def game(tmp_path):
    create_project(tmp_path / "game", "cards")
    return tmp_path / "game"


def test_what_cannot_be_resolved_is_named_and_nothing_is_written(game):
    command = ("preset", "import", game, PASTE / "callback.js", "--name", "rain")
    message = winstage(*command, status=2).stderr
    assert all(part in message for part in ("callback.js", "line 3: x", "line 5: repeat", "--drop repeat"))
    assert not (game / "presets/rain.json").exists()
    assert "x: dropped" in winstage(*command, "--drop", "x", "--drop", "repeat").stderr
    assert "--replace" in winstage(*command, status=2).stderr


def test_one_of_several_emitters_goes_in_and_out(game, tmp_path):
    command = ("preset", "import", game, PASTE / "scene.ts", "--name", "coin_spill", "--replace")
    assert "coins (line 29)\n  sparks (line 37)" in winstage(*command, status=2).stderr
    winstage(*command, "--emitter", "sparks", "--define", "SPARK_TINT=0x00ff00")
    winstage("preset", "export", game, "coin_spill", "-o", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())["config"]["tint"] == 0x00FF00
    assert (
        ".json, .js or .ts"
        in winstage("preset", "export", game, "coin_spill", "-o", "a.txt", status=2).stderr
    )


def test_an_edited_export_is_replaced_only_on_request(game, tmp_path):
    command = ("preset", "export", game, "coin_spill", "-o", output := tmp_path / "spill.ts")
    winstage(*command)
    output.write_text(mine := output.read_text("utf-8").replace("4000", "3000"), "utf-8")
    assert "add --replace" in winstage(*command, status=2).stderr
    assert output.read_text("utf-8") == mine
    winstage(*command, "--replace")
    assert "lifespan: 4000" in output.read_text("utf-8")


def test_the_projects_frames_and_the_games_other_files_fill_in_values(game, tmp_path):
    (tmp_path / "keys.ts").write_text(
        "import { HALF } from './size.js'; export const FX = { life: HALF * 2 };"
    )
    (tmp_path / "size.ts").write_text("import { FX } from './keys'; export const HALF = 450, LOOP = FX.life;")
    text = (PASTE / "all-frames.js").read_text().replace("2200", "Effects.life")
    (scene := tmp_path / "scene.ts").write_text("import { FX as Effects } from './keys';\n" + text)
    told = winstage("preset", "import", game, scene, "--name", "turning", "--time-scale", "2").stderr
    saved = json.loads((game / "presets/turning.json").read_text())
    assert saved["anims"][0]["frames"] == list(range(10))
    assert (saved["config"]["lifespan"], saved["config"]["timeScale"]) == (900, 2)
    assert "was read from keys.ts" in told
