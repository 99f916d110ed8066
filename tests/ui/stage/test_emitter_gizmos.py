import numpy as np

from tests.ui.stage.hands import SHIFT, colour_at, drag, layers_drawn, press_button

PRESET = ("presets", "coin_spill")
ORIGIN = 640, 440


def set_up(studio, scale=1, wells=(), **config):
    """The playhead is where the emitter is not playing."""
    studio.pause_at("ready")
    changes = {(*PRESET, "config", key): value for key, value in config.items()}
    changes[*PRESET, "gravity_wells"] = list(wells)
    changes["layout", "layers", "coin_spill", "landscape", "scale"] = scale
    assert studio.document.edit("Set up", changes)
    studio.bench.selection.select_layer("coin_spill")


def config(studio):
    return studio.project.presets["coin_spill"].config


RECTANGLE = {"shape": "rectangle", "x": -100, "y": -80, "width": 200, "height": 60}
CIRCLE = {"shape": "circle", "x": 0, "y": -50, "radius": 80}
ELLIPSE = {"shape": "ellipse", "x": 0, "y": 0, "width": 200, "height": 100}
LINE = {"shape": "line", "x1": -100, "y1": 50, "x2": 100, "y2": 50}
TRIANGLE = {"shape": "triangle", "x1": -100, "y1": 50, "x2": 100, "y2": 50, "x3": 0, "y3": -100}
DRAGS = [
    (RECTANGLE, (-100, -80), {"x": -80, "y": -70, "width": 180, "height": 50}),
    (RECTANGLE, (100, -50), {"width": 220}),
    (RECTANGLE, (-50, -20), {"x": -80, "y": -70}),
    (CIRCLE, (-80, -50), {"radius": 60}),
    (CIRCLE, (48, 14), {"x": 20, "y": -40}),
    (ELLIPSE, (0, 50), {"height": 120}),
    (LINE, (100, 50), {"x2": 120, "y2": 60}),
    (LINE, (40, 50), {"x1": -80, "y1": 60, "x2": 120, "y2": 60}),
    (TRIANGLE, (0, -100), {"x3": 20, "y3": -90}),
]


def test_emit_zones_of_every_shape_are_dragged_in_the_emitters_own_space(studio):
    for shape, (x, y), changed in DRAGS:
        set_up(studio, scale=2, emitZone={"source": shape})
        drag(studio, (ORIGIN[0] + 2 * x, ORIGIN[1] + 2 * y), (40, 20))
        assert config(studio)["emitZone"] == {"source": shape | changed}
    set_up(studio, emitZone=[{"source": LINE}, {"source": RECTANGLE}])
    drag(studio, (740, 420), (100, 0), SHIFT)
    assert config(studio)["emitZone"] == [
        {"source": LINE},
        {"source": RECTANGLE | {"width": 300, "height": 90}},
    ]


def test_death_zones_and_bounds_are_on_the_stage_and_wells_and_targets_go_with_the_emitter(studio):
    circle = {"shape": "circle", "x": 200, "y": 300, "radius": 60}
    set_up(
        studio,
        scale=2,
        wells=[{"x": 150, "power": 1, "epsilon": 40}],
        deathZone=circle,
        bounds={"w": 1200, "h": 650},
        moveToX={"min": -100, "max": -60},
        moveToY=-150,
    )
    labels = {figure.label for figure in studio.window.stage.overlay.drawing.labels}
    assert labels == {"coin_spill", "death zone", "bounds", "well", "moveTo"}
    drag(studio, ORIGIN, (20, 0))
    drag(studio, (260, 300), (30, 0))
    drag(studio, (600, 650), (0, -50))
    drag(studio, (960, 440), (40, -60))
    drag(studio, (1080, 380), (20, 0))
    drag(studio, (500, 140), (20, 40))
    assert studio.timeline.spots["coin_spill"].x == 660
    assert config(studio)["deathZone"] == circle | {"radius": 90}
    assert config(studio)["bounds"] == {"w": 1200, "h": 600}
    assert studio.project.presets["coin_spill"].gravity_wells == [
        {"x": 170, "y": -30, "power": 1, "epsilon": 50}
    ]
    assert (config(studio)["moveToX"], config(studio)["moveToY"]) == ({"min": -90, "max": -50}, -130)


def test_paths_and_area_follow_edits_while_the_emitter_is_not_playing(studio):
    set_up(studio, speedX=200, speedY=0, gravityY=0, lifespan=2000)
    traces, plain = studio.window.stage.overlay.traces, studio.stage_pixels()
    press_button(studio, "show_trajectories")
    press_button(studio, "show_coverage")
    studio.wait_until(lambda: traces.reach)
    assert (np.abs(studio.stage_pixels() - plain).max(axis=2) > 20).sum() > 2000
    drag(studio, ORIGIN, (0, -300))
    studio.wait_until(lambda: not traces.worker.busy)
    assert {y for path in traces.reach.paths for y in path[:, 1]} == {140}
    studio.keys("Shift+G", "Shift+A", "Ctrl+Z")
    assert np.array_equal(studio.stage_pixels(), plain)


def test_an_emitter_alone_is_a_way_of_looking_and_no_edit(studio):
    studio.pause_at("ready")
    studio.keys("A")
    assert layers_drawn(studio) == {"coin_spill"}
    assert max(colour_at(studio, 40, 40)) < 60
    studio.choose("Ground", "On light")
    assert min(colour_at(studio, 40, 40)) > 220
    studio.choose("Ground", "On checkered")
    assert colour_at(studio, 40, 40) == colour_at(studio, 56, 56) != colour_at(studio, 56, 40)
    studio.keys("A")
    assert "background" in layers_drawn(studio)
    assert not studio.document.modified
