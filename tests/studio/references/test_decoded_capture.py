import random

import numpy as np
import pytest

from studio.base.errors import InputError
from studio.base.time import MS, SECOND
from studio.references.decoded_capture import decode_capture
from tests.small_videos import FPS, FRAMES, STEP, grey, make


@pytest.mark.parametrize("known", [(), (FPS, FRAMES)], ids=["outside", "captured"])
@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.gif", "sequence"])
def test_any_frame_in_any_order(tmp_path, name, known):
    capture = decode_capture(make(tmp_path / name), *known)
    assert capture.frames == FRAMES
    order = [*random.Random(1).sample(range(FRAMES), FRAMES), *reversed(range(FRAMES))]
    assert [round(capture.pixels(frame)[..., 1].mean() / STEP) for frame in order] == order
    if known or name != "sequence":
        assert abs(capture.edges[-1] - FRAMES * SECOND // FPS) < 10 * MS


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_sound_is_in_step(tmp_path, name):
    sound = decode_capture(make(tmp_path / name)).sound
    assert np.argmax(sound[:, 0] > 0.4) == pytest.approx(48_000, abs=48)


def test_a_still_is_one_frame_and_a_damaged_file_is_named(tmp_path):
    grey(3).save(tmp_path / "sheet.png")
    assert decode_capture(tmp_path / "sheet.png", FPS, FRAMES).frames == 1
    (tmp_path / "bad.mp4").write_text("not a video")
    with pytest.raises(InputError, match=r"bad\.mp4.*damaged"):
        decode_capture(tmp_path / "bad.mp4")
