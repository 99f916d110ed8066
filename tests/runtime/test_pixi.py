"""The Pixi host among a game's own objects and files, with an import map and with a bundler."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from studio.handoff.show.presets import preset_data
from studio.particles.arrivals import arrived_counts
from studio.project.edits import edited
from studio.timeline.simulate import simulate
from tests.phaser import browser
from tests.runtime.bundles import bundle
from tests.runtime.engines import PAGES, run_in_engine
from tests.runtime.frames import Studio, failures, judged
from tests.runtime.trials import EMITTERS, GREEN, MAGENTA, STEPS, emitter_case, spoiled_shows

GAME = """
import { createShow } from 'PACKAGE/pixi';
export { boot } from './boot.js';
window.runtimeOf = async () => ({ createShow });
"""
PLAY_UNAIDED = """async (input) => {
  const results = await playClip(input);
  const fetched = performance.getEntriesByType('resource').find(({ name }) => name.includes('node_modules'));
  if (fetched) throw new Error(`not bundled: ${fetched.name}`);
  return results;
}"""


@pytest.fixture(scope="module")
def seen(site):
    pack = site.folder / "slot"
    bad, changed = spoiled_shows(pack)
    show = json.loads((pack / "changed.json").read_bytes())
    (pack / "plain.json").write_text(json.dumps(show | {"presets": {}}))
    clips = site.studios["slot"].project.clips
    masked = [name for name in clips if "random" in name and any(x.mask for x in clips[name].layers.values())]
    trials = {
        "withoutEmitters": "/slot/plain.json",
        "leaks": masked[:3],
        "steadyState": None,
        "depths": None,
        "shutdown": None,
        "badFiles": bad,
        "reloading": {"broken": bad[0], "changed": changed},
        "emitters": [emitter_case(node) for node in EMITTERS],
    }
    script = "async ([name, input]) => (await import('/pages/pixi-trials.js'))[name](input)"
    results = run_in_engine("pixi", site.folder, [(script, each) for each in trials.items()])
    return dict(zip(trials, results, strict=True))


def test_a_show_with_no_emitters_fetches_no_phaser(seen):
    assert seen["withoutEmitters"]["colour"] == GREEN
    assert [name for name in seen["withoutEmitters"]["fetched"] if "phaser" in name] == []


def test_stopping_and_destroying_leave_nothing(seen):
    counts = seen["leaks"]
    for kind in ("objects", "canvases"):
        assert counts["playing"][kind] > counts["stopped"][kind] == counts["before"][kind]
    assert counts["playing"]["ownRandom"]
    assert counts["destroyed"] == counts["before"]
    assert counts["living"] == 0


def test_a_running_clip_makes_no_more_objects_or_textures(seen):
    assert seen["steadyState"]["known"] >= 4
    assert seen["steadyState"]["made"] == 0


def test_the_show_goes_with_its_container_even_while_loading(seen):
    trial = seen["shutdown"]
    assert (trial["done"], trial["destroyed"], trial["fonts"]) == ("stopped", True, 0)
    assert "shut down" in trial["interrupted"]
    assert "needs a Pixi Container" in trial["late"]


def test_the_game_s_objects_lie_among_the_show_s_by_depth(seen):
    behind, in_front, after_clearing = seen["depths"]
    assert in_front == MAGENTA
    assert behind == after_clearing not in (MAGENTA, [0, 0, 0])


def test_a_file_that_will_not_load_is_named_and_leaves_nothing(seen):
    trial, files = seen["badFiles"], ("absent.png", "torn.png", "show.json", "green.png")
    for error, file in zip(trial["errors"], files, strict=True):
        assert f"/slot/{file}" in error
    assert trial["after"] == trial["before"]


def test_reloading_swaps_changed_art_or_else_keeps_the_old(seen):
    trial = seen["reloading"]
    assert "absent.png" in trial["error"]
    assert trial["kept"] == trial["old"] != trial["changedTo"] == GREEN
    assert trial["after"] == trial["before"]


def test_sprites_are_where_the_studio_s_particles_are(seen, site):
    sheet = site.studios["slot"].media.sheet("coins")
    for number, (node, theirs) in enumerate(zip(EMITTERS, seen["emitters"], strict=True)):
        own = node.content
        simulation = simulate(node._replace(x=400, y=300), own, sheet)
        for step, places in zip(STEPS, theirs["places"], strict=True):
            state = simulation.drawn_at(step)
            ours = np.column_stack([state.x, state.y])[~(state.alpha <= 0)]
            ours = ours.repeat(2 if own.preset.config.get("tintFill") else 1, axis=0).ravel()
            ours[~np.isfinite(ours)] = np.nan
            np.testing.assert_allclose(np.array(places, float), ours, 1e-6, 1e-3, err_msg=f"{number} {step}")
        counts = arrived_counts(own.preset, own.seed, own.rate, own.stop_step, own.changes, max(STEPS))
        assert theirs["arrivals"] == counts, number


def test_tint_fill_is_drawn_as_the_studio_draws_it(site):
    studio, pack = site.studios["slot"], site.folder / "filled"
    shutil.copytree(site.folder / "slot", pack)
    show, fill = json.loads((pack / "show.json").read_bytes()), {"tintFill": True, "tint": 0x30A0FF}
    presets = {
        ("presets", name): each.model_copy(update={"config": each.config | fill})
        for name, each in studio.project.presets.items()
    }
    show["presets"] = {name: preset_data(each, show["rate"]) for (_, name), each in presets.items()}
    (pack / "show.json").write_text(json.dumps(show))
    filled = Studio(site.folder, pack.name, studio.media.root, edited(studio.project, presets))
    cases = [filled.case(clip, "portrait") for clip in ("fountain", "star_burst")]
    assert failures(judged("pixi", site.folder, cases)) == []


def test_a_bundler_takes_phaser_s_emitter_alone_and_can_do_without_it(site, clip_cases):
    browser.require_node("esbuild", "pixi.js", "phaser")
    (game := site.folder.parent / "pixi-game").mkdir()
    (game / "package.json").write_text('{"type": "module", "private": true}')
    install = [shutil.which("npm"), "install", site.folder / "slot", "--offline", "--install-links"]
    subprocess.run([*install, "--no-audit"], cwd=game, check=True, capture_output=True)
    name = json.loads((site.folder / "slot/package.json").read_bytes())["name"]
    (game / "game.js").write_text(GAME.replace("PACKAGE", name))
    shutil.copyfile(PAGES / "pixi.js", game / "boot.js")

    def bundled_with(package):
        (game / "node_modules" / package).symlink_to(browser.HERE / "node_modules" / package)
        return bundle(game / "game.js")

    alone, with_emitter = bundled_with("pixi.js"), bundled_with("phaser")
    # All of Phaser is over a megabyte.
    assert 100_000 < len(with_emitter) - len(alone) < 250_000
    (site.folder / "bundled.js").write_bytes(with_emitter)
    cases = [clip_cases["slot", clip, "landscape"] for clip in ("fountain", "star_burst")]
    assert failures(judged("pixi", site.folder, cases, PLAY_UNAIDED, page="../bundled.js")) == []
