import numpy as np
import pytest
from PIL import Image

from studio.base.errors import InputError
from studio.capture.still import write_png

FELT_AND_HALF_CLEAR_RED = np.array([[[64, 128, 0, 255], [0, 0, 128, 128]]], np.uint8)


def test_a_png_has_straight_rgba(tmp_path):
    write_png(tmp_path / "frame.png", FELT_AND_HALF_CLEAR_RED)
    with Image.open(tmp_path / "frame.png") as image:
        assert np.asarray(image).tolist() == [[[0, 128, 64, 255], [255, 0, 0, 128]]]


def test_an_unwritable_png_is_named(tmp_path):
    with pytest.raises(InputError, match=r"frame\.png: cannot be written"):
        write_png(tmp_path / "nowhere/frame.png", FELT_AND_HALF_CLEAR_RED)
