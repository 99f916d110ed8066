import pytest

from studio.checks.registry import RULES
from studio.particles.areas import floor_of
from studio.presets.emitter_presets import apply
from studio.project.changes.resize import resize_stage
from studio.project.edits import ABSENT, edited
from studio.project.media import Media
from studio.project.preset_library import library
from studio.project.settings import ORIENTATIONS, Size
from tests.samples import played, sample, sample_root

CONFIG = ("presets", "coin_spill", "config")
STRIP = {"shape": "rectangle", "x": 0, "y": 612, "width": 1280, "height": 108}
DISC = {"shape": "circle", "x": 100, "y": 100, "radius": 50}


def media_for(project):
    return Media(sample_root(project.settings.template), project.assets.assets)


def applied(name, orientation="landscape", template="cards"):
    project = sample(template)
    return edited(project, apply(project, media_for(project), "coin_spill", library()[name], orientation))


def found(project):
    return RULES["stage-misfit"].run(project, media_for(project))


def mended(project):
    return edited(project, found(project)[0].fixes[0].changes)


def resized(project, width, height, orientation="landscape"):
    return edited(project, resize_stage(project, orientation, Size(width=width, height=height)))


def shown(project, orientation):
    """The one emitter that plays, its times, and the sounds."""
    scenario = "win" if project.settings.template == "cards" else "big-win"
    timeline = played(scenario, project, orientation=orientation)
    (cue,) = timeline.emitters
    config = dict(project.presets[project.emitters()[cue.name]].config)
    del config["anim"]
    sounds = [(each.row, each.start, each.stop) for each in timeline.sounds]
    return config, timeline.spots[cue.name][1:], (cue.start, cue.stop, cue.hide), sounds


@pytest.mark.parametrize("template", ["cards", "slot"])
@pytest.mark.parametrize(("fitted_for", "other"), [ORIENTATIONS, ORIENTATIONS[::-1]])
def test_the_other_orientation_is_named_and_one_click_fits_both(fitted_for, other, template):
    project = applied(name := "floor_bounce", fitted_for, template)
    (finding,) = found(project)
    assert finding.message.startswith(f"In {other}, coin_spill")
    assert not found(edited(project, finding.fixes[1].changes))
    project = mended(project)
    assert not found(project)
    for orientation in ORIENTATIONS:
        assert shown(project, orientation) == shown(applied(name, orientation, template), orientation)


def test_a_target_typed_as_a_number_is_aimed_again_after_the_meter_moves():
    project = applied("fly_to_balance")
    assert not found(project)
    project = edited(project, {("layout", "layers", "coin_spill", "fly_to"): None})
    target = ("presets", "fly_to_balance", "config", "moveToX")
    project = edited(project, {target: -520, ("layout", "layers", "balance", "landscape", "x"): 300})
    finding = found(project)[0]
    assert finding.message == "In landscape, coin_spill misses the balance meter."
    project = edited(project, finding.fixes[0].changes)
    assert project.layout.layers["coin_spill"].fly_to == "balance"
    assert not found(project)


@pytest.mark.parametrize(("y", "wrong"), [(300, "below the stage"), (-400, "above the emitter")])
def test_a_floor_that_cannot_work_is_put_back_on_the_hud_bar(y, wrong):
    project = mended(applied("floor_bounce"))
    bounds = ("presets", "floor_bounce", "config", "bounds")
    project = edited(project, {(*bounds, "y"): y, (*bounds, "height"): ABSENT, (*bounds, "h"): 640})
    assert [each.message for each in found(project)] == [f"In landscape, coin_spill has its floor {wrong}."]
    assert floor_of(mended(project).presets["floor_bounce"].config) == 636


def test_a_death_zone_across_one_stage_is_stretched_for_the_other():
    project = mended(edited(sample(), {(*CONFIG, "deathZone"): {"source": STRIP}}))
    zones = [project.presets[name].config["deathZone"]["source"] for name in project.emitters().values()]
    assert zones == [STRIP, STRIP | {"y": 1088, "width": 720, "height": 192}]
    assert not found(project)


def test_a_resize_takes_along_only_the_areas_that_span_that_stage():
    project = edited(applied("floor_bounce"), {(*CONFIG, "deathZone"): [STRIP, DISC]})
    assert resized(project, 1080, 1920, "portrait").presets == project.presets
    larger = resized(resized(project, 1920, 720), 1920, 1080).presets
    assert larger["floor_bounce"].config["bounds"] == {"x": 0, "y": 0, "width": 1920, "height": 636 * 1.5}
    assert larger["coin_spill"].config["deathZone"] == [
        STRIP | {"y": 918, "width": 1920, "height": 162},
        DISC,
    ]
