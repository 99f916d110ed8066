import random

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from studio.particles.preset import Preset
from studio.project.settings import Size
from studio.timeline.nodes import Art, Fill, Label, Particles, Stencil
from tests.ui.drawing.staging import SIZE, drawn, media_in, node, renderer_for
from ui.stage.picking import layers_at

ORB, SLAB = Art("orb", 96, 96), Art("slab", 84, 60)
SPARKS = Particles(
    Preset(texture="orb", config={"speed": 150, "scale": 0.3, "frequency": 20}), 5, 60, None, 20
)


@pytest.fixture(scope="module")
def media(tmp_path_factory, qapp):
    return media_in(tmp_path_factory.mktemp("art"))


def _any_node(chance, name):
    def place():
        return chance.uniform(-20, 260), chance.uniform(-20, 200)

    def sometimes(value):
        return value * chance.randrange(2)

    stencils = tuple(
        Stencil(chance.choice([ORB, Fill(150, 120, 0)]), *place(), 1.5, angle=sometimes(30))
        for _ in range(chance.choice([0, 0, 1, 2]))
    )
    return node(
        chance.choice(
            [ORB, SLAB, SPARKS, Fill(300, 200, 0x804020), Fill(60, 40, 0x20C0FF, 9), Label("Win", 40)]
        ),
        *place(),
        name,
        scale_x=chance.choice([1, -1, 0, 2.2]),
        angle=sometimes(chance.uniform(0, 360)),
        shear=sometimes(0.4),
        alpha=chance.choice([1, 0.5]),
        tint=chance.choice([0xFFFFFF, 0xFF8040]),
        blend=chance.choice(["", "add", "multiply", "screen"]),
        stencils=stencils,
    )


@pytest.mark.parametrize("ground", ["dark", "transparent"])
def test_a_frame_does_not_depend_on_the_frames_before_it(media, ground):
    chance, renderer = random.Random(1), renderer_for(media, ground)
    nodes = [_any_node(chance, str(number)) for number in range(6)]
    for _ in range(80):
        nodes, which = list(nodes), max(chance.randrange(6), chance.randrange(6))
        if chance.random() < 0.2:
            nodes.insert(chance.randrange(6), nodes.pop(which))
        else:
            nodes[which] = _any_node(chance, nodes[which].id)
        pixels = renderer.render(nodes).pixels
        assert np.abs(pixels - drawn(media, nodes, ground)).max() <= 12
        assert (pixels[..., :3] <= pixels[..., 3:]).all()


@pytest.mark.parametrize("blend", ["add", "screen"])
def test_light_in_a_transparent_picture_looks_the_same_once_laid_over_black(media, blend):
    nodes = [node(SLAB, name="under"), node(ORB, 150, blend=blend, angle=10)]
    clear = drawn(media, nodes, "transparent")
    assert np.abs(clear - drawn(media, nodes))[..., :3].max() <= 1
    assert clear[0, 0, 3] == 0 < clear[90, 175, 3]


@pytest.mark.parametrize("content", [Label("Win 12", 50), SPARKS])
def test_a_tint_multiplies_the_colours(media, content):
    plain, tinted = (drawn(media, [node(content, tint=tint)]) for tint in (0xFFFFFF, 0xFF8000))
    assert plain[..., 1].max() > 150
    assert np.abs(tinted - plain * [0, 128 / 255, 1, 1]).max() <= 3


@pytest.mark.parametrize("values", [{}, {"angle": 20}, {"scale_y": -1.2}])
def test_the_reels_window_cuts_a_tinted_symbol_where_it_cuts_a_plain_one(media, values):
    plain, tinted = (
        drawn(media, [node(ORB, window=(70, 100), tint=tint, **values)], "transparent")[..., 3]
        for tint in (0xFFFFFF, 0x808080)
    )
    assert 0 < plain.sum() < 255 * 31 * 96
    assert np.abs(plain - tinted).sum() < 0.06 * plain.sum()


@pytest.mark.parametrize("blend", ["", "add"])
@pytest.mark.parametrize("content", [Art("stripes", 40, 40), Label("Win", 20)])
def test_content_that_is_scaled_up_is_as_sharp_as_if_it_were_made_that_size(media, content, blend):
    def steepest(**size):
        return np.abs(np.diff(drawn(media, [node(content, blend=blend, **size)])[60:120, 50:190, 1])).max()

    assert steepest(scale_x=3.9, scale_y=3.9) > 0.75 * steepest(zoom=4)


def test_what_a_stencil_hides_is_not_picked(media):
    renderer, stage = renderer_for(media), Size(width=SIZE[0], height=SIZE[1])
    renderer.render([node(Fill(400, 400, 0xFFFFFF), blend="add", stencils=(Stencil(ORB, 60, 60),))])
    found = [layers_at(renderer.scene, stage, QPointF(*at)) for at in ((60, 60), (18, 18), (200, 60))]
    assert found == [["layer"], [], []]


def test_stencils_multiply(media):
    stencils = Stencil(ORB, 100, 80), Stencil(ORB, 140, 100, scale_x=1.3), Stencil(Fill(70, 200, 0), 120, 90)
    together, *each = (
        drawn(media, [node(Fill(*SIZE, 0xFFFFFF), stencils=some)], "transparent") / 255
        for some in (stencils, *zip(stencils))
    )
    assert together.max() == 1
    assert np.abs(together - np.prod(each, axis=0)).max() <= 2 / 255
