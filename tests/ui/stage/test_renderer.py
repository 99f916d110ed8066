import cmath
import random

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from studio.base.time import MS
from studio.particles.raster.layer import Rasteriser
from studio.particles.raster.texture import Texture
from studio.project.edits import edited
from studio.project.media import Media
from studio.timeline.nodes import Art, Particles
from studio.timeline.simulate import simulate
from studio.timeline.spots import Spot
from tests.clip_making import with_old_rows
from tests.samples import played, sample
from tests.senses import media_of, renderer_of, seen
from ui.drawing.renderer import StageRenderer
from ui.drawing.sprites import wrap
from ui.stage.picking import nodes_at

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_frame_does_not_depend_on_the_frames_before_it(shuffled):
    timeline = played("tie")
    times = list(range(timeline.start, timeline.end, 97 * MS))
    if shuffled:
        random.Random(3).shuffle(times)
    renderer, before = renderer_of(timeline), None
    for count, time in enumerate(times):
        frame = renderer.render(timeline.frame(time))
        if before is not None:
            left, top, right, bottom = frame.changed or (0, 0, 0, 0)
            before[top:bottom, left:right] = frame.pixels[top:bottom, left:right]
            assert np.array_equal(before, frame.pixels), "a pixel changed outside the reported box"
        before = frame.pixels.copy()
        assert len(renderer.scene.items()) == len(timeline.frame(time))
        if count % 8 == 0:
            # Qt's filter rounds a little differently when it starts mid-row.
            assert np.abs(frame.pixels[..., 2::-1] - seen(timeline, time)).max() <= 12


def test_a_picture_of_another_shape_gets_bars_and_is_not_stretched():
    timeline = played()
    pixels = renderer_of(timeline, (640, 640)).render(timeline.frame(0)).pixels
    lit = np.nonzero(pixels[..., :3].any(axis=(1, 2)))[0]
    assert (lit.min(), lit.max()) == (140, 499)
    assert (pixels[..., 3] == 255).all()


def _burst(**config):
    """The win, with its coins made at once, all over the stage and past its edges."""
    spread = {"x": {"min": -700, "max": 700}, "y": {"min": -500, "max": 350}, "rotate": {"min": 0, "max": 90}}
    config = {"frame": [0, 3], "lifespan": 9000, "frequency": -1, "quantity": 600} | spread | config
    return played(project=edited(sample(), {("presets", "coin_spill", "config"): config}))


def _coins(nodes):
    return [node for node in nodes if isinstance(node.content, Particles)]


@pytest.mark.parametrize(
    ("blend", "mode"),
    {
        "NORMAL": "SourceOver",
        "ADD": "Plus",
        "MULTIPLY": "Multiply",
        "SCREEN": "Screen",
        "ERASE": "DestinationOut",
    }.items(),
)
@pytest.mark.parametrize("size", [(321, 250), (403, 180)])
def test_particles_meet_the_picture_as_qt_would_blend_their_layer(blend, mode, size):
    timeline = _burst(blendMode=blend, alpha={"min": 0.3, "max": 1})
    (coins,) = _coins(nodes := timeline.frame(timeline.find_phase("win").start + 500 * MS))
    under = nodes[: nodes.index(coins)]
    renderer = renderer_of(timeline, size)
    expected, area = renderer.render(under).pixels.copy(), renderer.scene.area
    density, sheet = min(size[0] / 1280, size[1] / 720), media_of(timeline).sheet("coins")
    state = simulate(coins, coins.content, sheet).at(coins.content.step)
    place = {"x": coins.x * density, "y": coins.y * density, "scale": density, "size": area.size().toTuple()}
    layer = Rasteriser().draw(state, Texture(sheet), blend=blend, **place)
    image, before = wrap(expected), expected.copy()
    with QPainter(image) as painter:
        painter.translate((size[0] - area.width()) // 2, (size[1] - area.height()) // 2)
        painter.setClipRect(area)
        painter.setCompositionMode(getattr(QPainter.CompositionMode, f"CompositionMode_{mode}"))
        painter.drawImage(layer.left, layer.top, wrap(layer.pixels))
    assert (expected != before).any(axis=2).mean() > 0.2
    drawn = renderer_of(timeline, size).render([*under, coins]).pixels
    assert np.abs(drawn.astype(int) - expected).max() <= 2


def test_a_burst_is_drawn_in_its_sorted_order_from_its_first_frame():
    def first_frames(**config):
        timeline = _burst(**config)
        (coins,) = _coins(timeline.frame(timeline.find_phase("win").start))
        assert coins.content.step == 0
        steps = (coins._replace(content=coins.content._replace(step=step)) for step in (0, 1))
        return [renderer_of(timeline).render([node]).pixels for node in steps]

    # The coins stand still, and Phaser's order from the second frame on is in the recorded traces.
    first, second = first_frames(sortProperty="y")
    assert np.array_equal(first, second)
    assert not np.array_equal(first, first_frames()[0])


def test_turned_art_that_is_opaque_to_its_edge_has_smooth_edges(tmp_path):
    Image.new("RGB", (100, 100), "white").save(tmp_path / "card.png")
    project = edited(sample(), {("assets", "assets", "card"): {"kind": "picture", "file": "card.png"}})
    renderer = StageRenderer(Media(tmp_path, project.assets.assets), project.settings.landscape, (1280, 720))
    card = Spot("card", 1, 200, 200, 1).node("face", Art("card", 100, 100), angle=4)
    white = renderer.render([card]).pixels[..., 0] / 255
    # How far the left edge reaches into each row: a staircase jumps by a whole pixel.
    assert np.abs(np.diff(white[160:240, :200].sum(axis=1))).max() < 0.25
    assert white.sum() == pytest.approx(100 * 100, rel=0.005)
    assert not renderer.render([]).pixels[..., :3].any()


@pytest.mark.parametrize(("scale", "angle"), [(0.9, 0), (1.2, 0), (1, 12), (0.7, -100)])
@pytest.mark.parametrize(("scenario", "phase"), [("no-win", "spin_loop"), ("cascade", "cascade_refill")])
def test_moving_symbols_fill_their_window_and_no_more_when_the_reels_are_tweened(
    scenario, phase, scale, angle
):
    tween = {"duration_ms": 0, "scale": {"end": scale}, "angle": {"end": angle}}
    row = {"id": "lean", "anchor": "spin_start.start", "action": "tween", "target": "reels", "tween": tween}
    project = with_old_rows(edited(sample("slot"), {("timing", "cues"): []}), row)
    upright, tweened = played(scenario, sample("slot")), played(scenario, project)
    time = upright.find_phase(phase).start + 60 * MS
    middle = next(node for node in upright.frame(time) if node.id == "reels.frame")
    top, bottom = next(node.window for node in upright.frame(time) if node.window)

    def reach(timeline, scale, angle):
        """The highest and lowest pixel of the symbols, as if the reels stood at rest."""
        nodes = [node for node in timeline.frame(time) if node.window or node.layer == "symbols"]
        ys, xs = np.nonzero(renderer_of(timeline).render(nodes).pixels[..., :3].max(axis=2) > 24)
        places = (xs + 0.5 - middle.x + 1j * (ys + 0.5 - middle.y)) / cmath.rect(scale, np.radians(angle))
        return places.imag.min() + middle.y, places.imag.max() + middle.y

    highest, lowest = reach(tweened, scale, angle)
    assert top - 2.5 <= highest and lowest <= bottom + 2.5
    assert (highest, lowest) == pytest.approx(reach(upright, 1, 0), abs=3)


def _three_bursts():
    timeline = _burst(alpha={"min": 0.3, "max": 1}, quantity=200)
    (coins,) = _coins(nodes := timeline.frame(timeline.find_phase("win").start + 500 * MS))
    others = [
        coins._replace(id=f"burst{each}", x=coins.x + 90 * each, content=coins.content._replace(seed=each))
        for each in range(3)
    ]
    return timeline, nodes[: nodes.index(coins)], others


def test_neighbouring_emitters_look_as_they_do_when_drawn_one_by_one():
    timeline, under, bursts = _three_bursts()
    unseen = [under[0]._replace(id=f"gap{each}", depth=bursts[0].depth, alpha=0) for each in range(3)]
    apart = [node for pair in zip(bursts, unseen, strict=True) for node in pair]
    together, one_by_one, backwards = (
        renderer_of(timeline).render([*under, *nodes]).pixels.astype(int)
        for nodes in (bursts, apart, bursts[::-1])
    )
    assert np.abs(together - one_by_one).max() <= 3
    assert np.abs(together - backwards).max() > 100


def test_neighbouring_emitters_do_not_depend_on_the_frames_before():
    timeline, under, bursts = _three_bursts()
    renderer, chance = renderer_of(timeline), random.Random(5)
    for turn in range(24):
        if turn % 4 == 0:
            shown = [each for each in bursts if chance.random() < 0.8]
        if shown:  # Only the front one moves, so those behind it could be kept as a picture.
            shown[-1] = shown[-1]._replace(x=shown[-1].x + 3)
        fresh = renderer_of(timeline).render([under[0], *shown]).pixels
        assert np.array_equal(renderer.render([under[0], *shown]).pixels, fresh)


def test_a_click_finds_only_the_one_of_neighbouring_emitters_whose_coin_is_there():
    timeline, _, bursts = _three_bursts()
    together, alone = renderer_of(timeline), renderer_of(timeline)
    together.render(bursts)
    chance, found = random.Random(2), []
    for point in (QPointF(chance.randrange(1280), chance.randrange(720)) for _ in range(30)):
        expected = set()
        for burst in bursts:
            alone.render([burst])
            expected |= {node.id for node in nodes_at(alone.scene, timeline.size, point)}
        assert {node.id for node in nodes_at(together.scene, timeline.size, point)} == expected
        found.append(len(expected))
    assert 1 in found
