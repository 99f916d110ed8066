import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.capture.frames import RenderedFrame
from studio.capture.yuv import Yuv420Canvas


@pytest.mark.parametrize(
    ("rgb", "yuv"),
    [
        # The 100% colour bars, as published for BT.709.
        ((255, 255, 255), (235, 128, 128)),
        ((255, 255, 0), (219, 16, 138)),
        ((0, 255, 255), (188, 154, 16)),
        ((0, 255, 0), (173, 42, 26)),
        ((255, 0, 255), (78, 214, 230)),
        ((255, 0, 0), (63, 102, 240)),
        ((0, 0, 255), (32, 240, 118)),
        ((0, 0, 0), (16, 128, 128)),
    ],
)
def test_colour_bars(rgb, yuv):
    pixels = np.full((2, 2, 4), (*rgb[::-1], 255), np.uint8)
    assert tuple(Yuv420Canvas(2, 2)(RenderedFrame(pixels, None)).to_ndarray().ravel()[3:]) == yuv


@given(st.integers(0, 69), st.integers(0, 17), st.integers(1, 80), st.integers(1, 20))
def test_converting_only_the_change_equals_converting_everything(left, top, width, height):
    pixels, after = np.random.default_rng(0).integers(0, 256, (2, 18, 70, 4), np.uint8)
    canvas = Yuv420Canvas(70, 18)
    first = canvas(RenderedFrame(pixels, None))
    kept = first.to_ndarray().copy()
    box = np.s_[top : top + height, left : left + width]
    pixels[box] = after[box]
    frame = RenderedFrame(pixels, (left, top, left + width, top + height))
    assert np.array_equal(canvas(frame).to_ndarray(), Yuv420Canvas(70, 18)(frame).to_ndarray())
    assert np.array_equal(first.to_ndarray(), kept)
