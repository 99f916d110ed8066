"""The library's clips, taken in each of the three ways."""

import pytest

from studio.base.time import from_ms
from studio.presets.clip_library import clip_library
from studio.presets.library_clip_edits import as_new_clip, into_clip, onto_layer
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.storage import load_project
from studio.project.templates import create_project
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run, Stage
from tests.clip_making import nodes_at, with_clip

LOGO = {"layers": {"logo": {"x": 50, "scale": 2, "picture": {"asset": "logo", "width": 200, "height": 100}}}}


@pytest.fixture(scope="module", params=["cards", "slot"])
def game(request, tmp_path_factory):
    create_project(root := tmp_path_factory.mktemp("games") / request.param, request.param)
    project = with_clip(LOGO, project=load_project(root))
    return project, Media(root, project.assets.assets)


def played(project, name="fx"):
    return Run(Stage.of(project, "landscape"), name)


def with_motions(game, *motions):
    project, media = game
    for name, ms in motions:
        project = edited(project, onto_layer(project, media, clip_library()[name], "fx", "logo", ms))
    return played(project)


@pytest.mark.parametrize("name", clip_library())
def test_each_brings_its_art_and_moves_whether_it_is_new_or_added_twice(game, name):
    project, media = game
    new, changes = as_new_clip(project, media, entry := clip_library()[name])
    project = edited(project, changes)
    for _ in range(2):
        project = edited(project, into_clip(project, media, entry, "fx", 300).changes)
    Media(media.root, project.used_assets()).require_all()
    assert len(project.clips["fx"].layers) == 1 + 2 * len(entry.clip.layers)
    assert all(played(project, new).emitter(each).arrivals for each in entry.clip.presets())
    for clip in (new, "fx"):
        drawing = Drawing(played(project, clip))
        assert len({tuple(map(repr, drawing.nodes(from_ms(ms)))) for ms in range(0, 2400, 170)}) > 1


def test_a_motion_starts_at_the_playhead_from_where_the_layer_rests(game):
    run = with_motions(game, ("shake", 200), ("pop", 500))
    assert [nodes_at(run, ms)["logo"].x for ms in (0, 199, 800)] == [690] * 3
    assert nodes_at(run, 250)["logo"].x != 690
    assert [nodes_at(run, ms)["logo"].scale_x for ms in (500, 900)] == [0, 2]


def test_two_motions_of_one_property_add_up(game):
    run = with_motions(game, ("pop", 0), ("pulse", 400))
    assert [nodes_at(run, ms)["logo"].scale_x for ms in (0, 400, 800)] == pytest.approx([0, 2, 2.2])


def test_a_layer_is_not_seen_before_it_pops(game):
    run = with_motions(game, ("pulse", 0), ("pop", 300))
    assert ["logo" in nodes_at(run, ms) for ms in (0, 299, 400)] == [False, False, True]


def test_a_shine_is_masked_by_the_layers_own_picture(game):
    (stencil,) = nodes_at(with_motions(game, ("shine", 0)), 350)["glint"].stencils
    assert (stencil.shape[:3], stencil.x, stencil.zoom) == (("logo", 200, 100), 690, 2)
