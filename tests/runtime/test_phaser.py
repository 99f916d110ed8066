"""The Phaser host among a game's own objects, scenes and files."""

import pytest

from studio.particles.arrivals import arrived_counts
from studio.particles.case import _rows
from studio.timeline.simulate import simulate
from tests.phaser.compare import difference
from tests.runtime.engines import run_in_engine
from tests.runtime.frames import failures, judged
from tests.runtime.trials import EMITTERS, GREEN, MAGENTA, STEPS, emitter_case, spoiled_shows


@pytest.fixture(scope="module", params=["phaser3", "phaser4"])
def seen(request, site):
    bad, changed = spoiled_shows(site.folder / "slot")
    trials = dict.fromkeys(("leaks", "steadyState", "shutdown", "depths")) | {
        "badFiles": bad,
        "reloading": {"broken": bad[0], "changed": changed},
        "emitters": [emitter_case(node) for node in EMITTERS],
    }
    script = "async ([name, input]) => (await import('/pages/phaser-trials.js'))[name](input)"
    results = run_in_engine(
        request.param, site.folder, [(script, each) for each in trials.items()], isGlobal=True
    )
    return dict(zip(trials, results, strict=True))


def test_stopping_and_destroying_leave_nothing(seen):
    counts = seen["leaks"]
    assert all(
        counts["playing"][kind] > counts["loaded"][kind] for kind in ("objects", "textures", "animations")
    )
    assert counts["playing"]["ownRandom"]
    assert counts["stopped"] == counts["loaded"] != counts["before"]
    assert counts["destroyed"] == counts["before"]


def test_a_running_clip_makes_no_more_objects_or_textures(seen):
    assert seen["steadyState"]["shown"] >= 4
    assert seen["steadyState"]["made"] == 0


def test_the_show_goes_with_its_scene_even_while_loading(seen):
    trial = seen["shutdown"]
    assert trial["playing"]["objects"] > 0
    assert (trial["done"], trial["destroyed"]) == ("stopped", True)
    assert "shut down" in trial["interrupted"]
    assert trial["before"] == trial["after"] == trial["afterLoading"]


def test_the_game_s_objects_lie_among_the_show_s_by_depth(seen):
    behind, in_front, after_clearing = seen["depths"]
    assert in_front == MAGENTA
    assert behind == after_clearing not in (MAGENTA, [0, 0, 0])


def test_a_file_that_will_not_load_is_named_and_leaves_nothing(seen):
    trial = seen["badFiles"]
    for error, file in zip(
        trial["errors"], ("absent.png", "torn.png", "show.json", "green.png"), strict=True
    ):
        assert f"/slot/{file}" in error
    assert trial["after"] == trial["before"]


def test_reloading_swaps_changed_art_or_else_keeps_the_old(seen):
    trial = seen["reloading"]
    assert "absent.png" in trial["error"]
    assert trial["kept"] == trial["old"] != trial["changedTo"] == GREEN
    assert trial["after"] == trial["before"]


def test_emitters_have_the_studio_s_particles_and_arrivals(seen, site):
    sheet = site.studios["slot"].media.sheet("coins")
    for number, (node, theirs) in enumerate(zip(EMITTERS, seen["emitters"], strict=True)):
        own = node.content
        simulation = simulate(node._replace(x=400, y=300), own, sheet)
        samples = [{"frame": step, "particles": _rows(simulation.drawn_at(step))} for step in STEPS]
        assert difference({"alive": [], "samples": samples}, theirs | {"alive": []}) is None, number
        counts = arrived_counts(own.preset, own.seed, own.rate, own.stop_step, own.changes, max(STEPS))
        assert theirs["arrivals"] == counts, number


def test_a_game_with_no_webgl_still_has_colours_masks_and_particles(site, clip_cases):
    cases = [
        clip_cases["slot", clip, "portrait"] for clip in ("big_win", "hud", "shine", "star_burst", "dim")
    ]
    assert failures(judged("phaser3", site.folder, cases, renderer="CANVAS")) == []
