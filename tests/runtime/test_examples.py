"""The example game of an exported pack, started by its own script and used as a developer would."""

import json

import numpy as np
import pytest

from studio.handoff.pack import export_pack
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.clip_making import with_clip
from tests.phaser import browser
from tests.phaser.browser import PACKAGES
from tests.runtime.engines import ENGINES
from tests.runtime.example_game import example_game

MARKUP = "<img src=x onerror=f()>"
DOT = {
    "about": MARKUP,
    "parameters": {"at": {"type": "place", "sample": [320, 180]}},
    "sections": [{"name": "main", "ms": 60_000}],
    "layers": {"dot": {"solid": {"width": 80, "height": 80, "color": "#00ff00"}}},
    "tracks": {"dot.place": {"keys": [{"ms": 0, "value": {"parameter": "at"}}]}},
}
CHOOSE_EACH = """() => {
  const [list, found] = [document.getElementById('clips'), {}];
  for (const { value } of list.options) {
    list.value = value;
    list.dispatchEvent(new Event('change'));
    show.update(50);
    const count = (selector) => document.querySelectorAll(selector).length;
    found[value] = {
      error: document.getElementById('error').textContent,
      started: document.querySelector('#marks li')?.firstChild.data,
      sliders: count('#parameters [type=range]'),
      fields: count('#parameters [type=text]'),
    };
  }
  return found;
}"""
SLIDERS = {"money": 1, "number": 1, "place": 2}


@pytest.fixture(scope="module")
def packed(tmp_path_factory, qapp):
    create_project(root := tmp_path_factory.mktemp("example") / "game", "slot")
    project = with_clip(DOT, name="dot", project=load_project(root))
    export_pack(root, project, pack := root.parent / "pack", draft=True)
    with example_game(pack) as game:
        yield project, game


def dot_at(game):
    """As shares of the stage."""
    pixels = game.stage()
    rows, columns = np.nonzero((pixels == (0, 255, 0)).all(axis=2))
    return (columns.mean() / pixels.shape[1], rows.mean() / pixels.shape[0]) if len(rows) else None


@pytest.mark.parametrize("engine", ENGINES)
def test_it_plays_every_clip_and_a_slider_changes_the_picture(packed, engine):
    project, game = packed
    game.open(engine, "dot")
    bundle = game.ask("async (name) => (await fetch(`built/${name}.js`)).text()", engine)
    assert {each for each in PACKAGES if f"node_modules/{each}/dist/" in bundle} == {
        ENGINES[engine]["name"]
    } - {"pixi.js"}
    assert game.do("(page) => page.textContent('#about')") == MARKUP
    assert dot_at(game) == pytest.approx((0.25, 0.25), abs=0.01)
    game.do("(page) => page.getByLabel('at x slider').fill('960')")
    assert dot_at(game) == pytest.approx((0.75, 0.25), abs=0.01)
    assert "960" in game.do("(page) => page.textContent('#call')")
    game.do("(page) => page.check('#portrait')")
    height, width, _ = game.stage().shape
    assert width / height == pytest.approx(720 / 1280, abs=0.01)
    game.do("async (page) => { await page.uncheck('#portrait'); await page.click('#stop'); }")
    assert dot_at(game) is None

    expected = {}
    for name, clip in project.clips.items():
        sliders = [SLIDERS.get(each.type, 0) for each in clip.parameters.values()]
        expected[name] = {
            "error": "",
            "started": "start",
            "sliders": sum(sliders),
            "fields": sliders.count(0),
        }
    assert game.ask(CHOOSE_EACH) == expected


def test_it_asks_npm_for_the_versions_that_are_tested():
    asked, tested = (
        json.loads((folder / "package.json").read_text())["dependencies"]
        for folder in (browser.HERE.parents[1] / "studio/handoff/examples", browser.HERE)
    )
    assert asked.items() <= tested.items()
