import random

import numpy as np
import pytest

from studio.base.time import MS
from tests.samples import played
from tests.senses import renderer_of, seen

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
