"""The real window, linked to a pack's example game in real Chromium."""

import numpy as np
import pytest
from PIL import Image

from studio.handoff.pack import export_pack
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.clip_making import with_clip
from tests.runtime.engines import ENGINES
from tests.runtime.example_game import example_game
from tests.skeleton_making import adopt_runtimes, gem, skeleton_clip, with_skeleton, write_skeleton
from tests.ui.live.linking import SWITCH, meanwhile, turned_on
from ui.live.sign import LiveSign

GREEN, MAGENTA, CYAN = (0, 255, 0), (255, 0, 255), (0, 255, 255)
PATCH = {
    "sections": [{"name": "main", "ms": 60_000, "fill": "loop"}],
    "layers": {
        "patch": {"solid": {"width": 200, "height": 200, "color": "#00ff00"}},
        "logo": {"x": 400, "picture": {"asset": "logo", "width": 200, "height": 200}},
    },
}
COLOUR = ("clips", "patch", "layers", "patch", "solid", "color")


@pytest.fixture(scope="module")
def game(tmp_path_factory, qapp):
    create_project(root := tmp_path_factory.mktemp("linked") / "game", "cards")
    project = with_clip(PATCH, name="patch", project=load_project(root))
    export_pack(root, project, pack := root.parent / "pack", draft=True)
    with example_game(pack) as game:
        yield game


def comes_to_show(studio, game, colour):
    for _ in range(60):
        if np.all(meanwhile(studio, game.stage) == colour, axis=2).sum() > 1000:
            return True
        studio.qtbot.wait(100)
    return False


@pytest.mark.parametrize("engine", ENGINES)
def test_edits_show_in_the_running_game_with_no_reload(studio, game, engine):
    document, sign = studio.document, studio.window.findChild(LiveSign)
    document.put("Add a clip", with_clip(PATCH, name="patch", project=document.project))
    meanwhile(studio, game.open, engine, "patch")
    # Neither the page, nor the show, nor the run may be made anew.
    meanwhile(studio, game.ask, "() => void (window.kept = [show, document.querySelector('#marks li')])")
    line = turned_on(studio).line.toPlainText()
    meanwhile(studio, game.paste_link, line)
    assert sign.text() == "Live link: 1 game" and comes_to_show(studio, game, GREEN)

    document.begin_drag()
    for red in range(200, 256):
        document.edit("Tune", {COLOUR: f"#{red:02x}00ff"})
        studio.qtbot.wait(2)
    document.end_drag()
    assert comes_to_show(studio, game, MAGENTA)

    logo = document.root / document.project.assets.assets["logo"].file
    Image.new("RGB", (64, 64), CYAN).save(logo)
    assert comes_to_show(studio, game, CYAN)

    studio.click(SWITCH)
    meanwhile(studio, game.wait_for_link, "waiting")
    document.history.undo()
    assert comes_to_show(studio, game, MAGENTA)
    studio.click(SWITCH)
    assert comes_to_show(studio, game, GREEN)
    assert meanwhile(studio, game.ask, "() => kept[0] === show && kept[1].isConnected")

    meanwhile(studio, game.ask, "() => show.destroy()")
    studio.wait_until(lambda: sign.text() == "Live link: no game")
    meanwhile(studio, game.ask, "() => sessionStorage.clear()")


def test_a_game_needs_the_token_and_says_what_it_could_not_take(studio, game):
    dialog, link = turned_on(studio), studio.window.live
    meanwhile(studio, game.open, "pixi", "patch")
    refused = """async (page, url) => page.evaluate((url) => new Promise((resolve) => {
      Object.assign(new WebSocket(url), { onopen: () => resolve(false), onerror: () => resolve(true) });
    }), url)"""
    assert meanwhile(studio, game.do, refused, f"ws://127.0.0.1:{link.address.port}/{'x' * 22}/changes")
    assert link.games == 0

    meanwhile(studio, game.paste_link, dialog.line.toPlainText())
    meanwhile(studio, game.do, "async (page) => void await page.route(/logo/, (to) => to.abort())")
    logo = studio.document.root / studio.project.assets.assets["logo"].file
    Image.new("RGB", (64, 64), CYAN).save(logo)
    studio.wait_until(dialog.problem.text)
    assert "logo.png" in dialog.problem.text()
    meanwhile(studio, game.do, "(page) => page.unrouteAll()")
    studio.document.edit("Tune", {("presets", "coin_spill", "config", "gravityY"): 778})
    studio.wait_until(lambda: not dialog.problem.text())
    assert meanwhile(studio, game.ask, "() => show.data.presets.coin_spill.config.gravityY") == 778


def test_a_skeleton_that_is_saved_over_shows_in_the_running_game(studio, tmp_path):
    adopt_runtimes(["4.2"])
    document, file = studio.document, write_skeleton(tmp_path / "art", "gem", gem("4.2"), colour=GREEN)
    project = with_skeleton(document.root, document.project, file)
    document.put("Add", project := with_clip(skeleton_clip("gem", ms=60_000), project=project))
    export_pack(document.root, project, pack := tmp_path / "pack", draft=True)
    with example_game(pack) as game:
        meanwhile(studio, game.open, "pixi", "fx")
        meanwhile(studio, game.paste_link, turned_on(studio).line.toPlainText())
        page = (document.root / project.assets.assets["gem"].atlas).with_suffix(".png")
        Image.new("RGB", (160, 110), CYAN).save(page)
        assert comes_to_show(studio, game, CYAN)
