"""The rasteriser against a plain floating-point model of Phaser's WebGL renderer, composited by Qt."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.art.picture import Picture, Sheet
from studio.particles.preset import Preset
from studio.particles.raster.bands import draw_bands
from studio.particles.raster.blend import BLENDS, blend_name
from studio.particles.raster.layer import Rasteriser, warm_up
from studio.particles.raster.sprites import place_sprites
from studio.particles.raster.texture import Texture
from tests.studio.particles.painting import (
    DISC,
    GROUND,
    PICTURES,
    SIZE,
    TILE,
    draw,
    painted,
    particles,
    patterned,
    scattered,
)

WEBGL_BLENDS = {
    "NORMAL": lambda s, d: s + d * (1 - s[..., 3:]),
    "ADD": lambda s, d: s + d * d[..., 3:],
    "MULTIPLY": lambda s, d: s * d + d * (1 - s[..., 3:]),
    "SCREEN": lambda s, d: s + d * (1 - s),
    "ERASE": lambda s, d: d * (1 - s[..., 3:]),
}


def modelled(state, ground=GROUND, x=0, y=0, scale=1, blend="NORMAL", tint_fill=False, alpha=1):
    canvas = np.full((SIZE[1], SIZE[0], 4), ground) / 255
    rows, columns = np.indices(canvas.shape[:2]) + 0.5
    for i in range(len(state)):
        picture = list(PICTURES.values())[state.frame[i]]
        height, width = picture.pixels.shape[:2]
        trimmed = width != picture.width
        turned = ((columns - x) / scale - state.x[i] + 1j * ((rows - y) / scale - state.y[i])) / 1j ** (
            state.angle[i] / 90
        )
        u = turned.real / state.scale_x[i] + (width / 2 if trimmed else width // 2)
        v = turned.imag / state.scale_y[i] + (height / 2 if trimmed else height // 2)
        texel = bilinear(picture.pixels / 255, u - 0.5, v - 0.5, clear_outside=trimmed)
        tint = np.array([*int(state.tint[i]).to_bytes(3, "little"), 255]) / 255
        tint *= int(state.alpha[i] * alpha * 255) / 255
        source = texel * tint
        if tint_fill:
            source[..., :3] = texel[..., :3] + (tint[:3] - texel[..., :3]) * texel[..., 3:]
        if state.frame[i] not in (0, 5):  # The disc's ink stays clear of its frame's edge.
            source *= overlap(u, width, state.scale_x[i] * scale) * overlap(
                v, height, state.scale_y[i] * scale
            )
        canvas = np.minimum(WEBGL_BLENDS[blend](source, canvas), 1)
    return canvas * 255


def bilinear(texels, u, v, clear_outside):
    total = 0
    for row in (np.floor(v), np.floor(v) + 1):
        for column in (np.floor(u), np.floor(u) + 1):
            near_row, near_column = row.clip(0, len(texels) - 1), column.clip(0, texels.shape[1] - 1)
            weight = (1 - abs(row - v)) * (1 - abs(column - u))
            if clear_outside:
                weight *= (near_row == row) & (near_column == column)
            total += texels[near_row.astype(int), near_column.astype(int)] * weight[..., None]
    return total


def overlap(position, length, scale):
    """The share of a pixel, centred on this texel position, that lies between 0 and `length`."""
    centre, end = position * abs(scale), length * abs(scale)
    return ((centre + 0.5).clip(0, end) - (centre - 0.5).clip(0, end))[..., None]


@pytest.mark.parametrize("blend", BLENDS)
@given(seed=st.integers(0, 10**6), count=st.integers(1, 12), scale=st.sampled_from([0.5, 1, 1.5]))
def test_pixels_match_the_model(blend, seed, count, scale):
    state = scattered(seed, count)
    options = {"blend": blend, "x": 3.25, "y": -2, "scale": scale, "alpha": 0.9 if seed % 2 else 1}
    assert abs(painted(state, **options) - modelled(state, **options)).max() <= 4


@pytest.mark.parametrize("blend", BLENDS)
def test_skipping_settled_pixels_loses_nothing_in_a_crowd(blend):
    state = scattered(1, 300)
    error = abs(painted(state, blend=blend) - modelled(state, blend=blend))
    assert error.max() <= 6
    assert error.mean() < 1


@pytest.mark.parametrize("blend", ["NORMAL", "ADD"])
@given(seed=st.integers(0, 10**6))
def test_tint_fill_matches_the_model_on_black(blend, seed):
    state, options = scattered(seed, 6), {"ground": (0, 0, 0, 255), "blend": blend, "tint_fill": True}
    assert abs(painted(state, **options) - modelled(state, **options)).max() <= 4


def test_an_untransformed_frame_is_copied_exactly_from_its_rounded_down_centre():
    canvas = painted(particles(), ground=(0, 0, 0, 0))
    assert np.array_equal(canvas[29:52, 39:62], DISC)
    assert canvas.sum() == DISC.sum()


def test_later_particles_lie_on_top():
    canvas = painted(particles(2, frame=1, tint=[0x00FF00, 0xFF0000]))
    assert list(canvas[40, 50]) == [0, 0, TILE[4, 7, 2], 255]


def test_added_light_is_as_opaque_as_its_brightest_channel():
    pixels = draw(scattered(2, 20), blend="ADD").pixels
    assert pixels.any()
    assert np.array_equal(pixels[..., 3], pixels[..., :3].max(axis=2))


def test_the_layer_is_cropped_and_contiguous():
    layer = draw(particles(x=900, y=500), size=(1280, 720))
    assert layer.pixels.shape == (layer.height, layer.width, 4)
    assert layer.pixels.flags.c_contiguous
    assert layer.width <= 28 and layer.height <= 23
    assert layer.left < 900 < layer.left + layer.width and layer.top < 500 < layer.top + layer.height


@pytest.mark.parametrize(
    "unseen",
    [
        *({name: np.nan} for name in ("x", "y", "scale_x", "scale_y", "angle", "alpha", "tint")),
        *({"frame": frame} for frame in (-1, 4, len(PICTURES))),
        {"count": 0},
        {"x": np.inf},
        {"x": -30},
        {"y": 1e11},
        {"alpha": 0},
        {"alpha": -1},
        {"scale_y": 0},
    ],
    ids=str,
)
def test_nothing_to_see_gives_no_layer(unseen):
    assert draw(particles(**unseen)) is None


def test_a_hugely_magnified_frame_fills_the_canvas_with_its_middle():
    canvas = painted(particles(frame=1, scale_x=1e6, scale_y=1e6, angle=30))
    assert abs(canvas - TILE[3:5, 6:8].mean(axis=(0, 1))).max() <= 1


@given(
    st.lists(st.floats() | st.floats(-50, 150) | st.floats(-0.01, 0.01), min_size=7, max_size=7),
    st.integers(0, 3),
)
def test_any_numbers_leave_pixels_valid_and_other_particles_drawn(numbers, frame):
    names = ("x", "y", "scale_x", "scale_y", "angle", "alpha", "tint")
    on_top = (50, 40, 1, 1, 0, 1, 0xFFFFFF)
    state = particles(2, [frame, 1], **dict(zip(names, zip(numbers, on_top, strict=True), strict=True)))
    assert np.array_equal(painted(state)[36:45, 43:57], TILE)


def test_a_large_job_on_threads_and_reused_buffers_equals_its_parts_drawn_alone():
    rasteriser, size = Rasteriser(), (640, 480)
    draw(scattered(3, 3000, size), rasteriser, size=size, blend="ADD")
    state = scattered(4, 1500, size)
    whole = painted(state, rasteriser=rasteriser, size=size)
    parts = [painted(state, y=-top, size=(640, 20)) for top in range(0, 480, 20)]
    assert abs(whole.astype(int) - np.vstack(parts)).max() <= 1


def test_warming_up_compiles_all_that_drawing_needs():
    warm_up()
    state = scattered(5, 10)
    state.x = np.repeat(state.x, 2)[::2]
    state.y.flags.writeable = False
    assert draw(state, blend="SCREEN", tint_fill=1, x=np.float32(2))
    assert len(draw_bands.signatures) == len(place_sprites.signatures) == 1


@pytest.mark.parametrize(
    ("values", "name"),
    [
        (["ADD", 1], "ADD"),
        (["MULTIPLY", 2], "MULTIPLY"),
        (["SCREEN", 3], "SCREEN"),
        (["ERASE", 17], "ERASE"),
        (["NORMAL", 0, "LIGHTER", 25, "OVERLAY", 4], "NORMAL"),
    ],
)
def test_blend_names(values, name):
    assert {blend_name(Preset(config={"blendMode": value}).blend_mode) for value in values} == {name}


def test_blend_names_need_no_numba():
    code = "import sys, studio.particles.raster.blend; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("blend", BLENDS)
def test_a_sprite_alone_looks_as_it_does_among_others(blend):
    for seed in range(25):
        alone, pair = scattered(seed, 1), scattered(seed, 2)
        for name in ("x", "y", "scale_x", "scale_y", "angle", "alpha", "tint"):
            getattr(pair, name)[:] = getattr(alone, name)
        alone.frame[:], pair.frame[:], pair.alpha[1], pair.tint[1] = 0, 0, 1 / 255, 0
        one, other = (painted(state, blend=blend).astype(int) for state in (alone, pair))
        assert np.abs(one - other).max() <= 3


@pytest.mark.parametrize("seed", range(12))
def test_skipping_a_large_sprites_gaps_loses_no_speck(seed):
    random, size = np.random.default_rng(seed), (500, 400)
    alpha = np.zeros((203, 181))
    alpha[random.integers(1, 202, 25), random.integers(1, 180, 25)] = 1
    texture = Texture(Sheet({"specks": Picture(patterned(alpha), 181, 203)}))
    across, down = 2 ** random.uniform(-2, 2.5, 2) * random.choice([-1, 1], 2)
    pose = {"x": 250.3, "y": 200.6, "scale_x": across, "scale_y": down, "angle": random.uniform(0, 360)}
    # A second particle, too faint to see, has both drawn pixel by pixel.
    alone, pair = particles(**pose), particles(2, alpha=[1, 1 / 255], tint=[0xFFFFFF, 0], **pose)
    one, other = (painted(each, texture=texture, size=size).astype(int) for each in (alone, pair))
    assert texture.frames["map_start"][0] and (other != other[0, 0]).any()
    assert abs(one - other).max() <= 3
