"""The player, on clips whose frames say which they are."""

import numpy as np

from studio.base.time import frame_start
from studio.references.clip import Clip


def counting(frames, fps, asked):
    def pixels(frame):
        asked.append(frame)
        return np.full((2, 2, 4), frame, np.uint8)

    return Clip([frame_start(frame, fps) for frame in range(frames + 1)], pixels)


def test_two_rates_and_lengths_stay_in_step_and_stepping_back_seldom_seeks(studio):
    player, asked = studio.bench.review.player, []
    player.load(lambda: [counting(60, 30, asked), counting(30, 10, [])], keep_time=False)

    def shown():
        studio.wait_until(lambda: player.pictures and player.pictured_frame == player.frame)
        return [int(picture[0, 0, 0]) for picture in player.pictures]

    assert shown() == [0, 0]
    player.go_to_end()
    assert shown() == [59, 29], "the shorter one holds its last frame"
    player.show_frame(59)
    for frame in reversed(range(60)):
        assert shown() == [frame, frame // 3]
        player.step(-1)
    assert np.count_nonzero(np.diff(asked) < 0) <= 3
