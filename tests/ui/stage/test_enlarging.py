import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from scipy.ndimage import map_coordinates

from ui.drawing.enlarging import Enlarger
from ui.drawing.sprites import wrap

NOISE = np.random.default_rng(1).integers(0, 256, (23, 31, 4), np.uint8) | np.uint8([0, 0, 0, 255])
ENLARGER = Enlarger()
shifts = st.floats(-20, 20)


@given(st.floats(1, 16), shifts, shifts, st.sampled_from([1, 1.5, 2]), st.integers(-4, 20))
def test_the_exposed_part_is_the_bilinear_enlargement_on_any_screen(qapp, zoom, x, y, density, corner):
    screen = np.zeros((90, 110, 4), np.uint8)
    image = wrap(screen)
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        painter.translate(x, y)
        painter.scale(zoom, zoom)
        ENLARGER.paint(painter, NOISE, QRectF(corner, corner, 25, 25))
    down, across = ((np.indices(screen.shape[:2]) + 0.5) / density - np.reshape([y, x], (2, 1, 1))) / zoom
    expected = map_coordinates(NOISE[..., 1] / 1, [down - 0.5, across - 0.5], order=1, mode="nearest")
    inside = (np.minimum(down, across) > max(corner, 0)) & (down < min(corner + 25, 23))
    inside &= across < min(corner + 25, 31)
    assert (np.abs(screen[..., 1] - expected)[inside] <= 3).all()
    assert (screen[..., 3][inside] == 255).all()
    assert not screen[(across < -1) | (across > 32) | (down < -1) | (down > 24)].any()
