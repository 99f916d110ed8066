"""The player, on clips whose frames say which they are."""

from threading import Barrier, Event

import numpy as np

from studio.base.time import frame_start
from studio.references.decoded_capture import DecodedCapture
from tests.ui.driver import pixels_of
from ui.review.canvas import Canvas


def counting(frames, fps, asked):
    def pixels(frame):
        asked.append(frame)
        return np.full((2, 2, 4), frame, np.uint8)

    return DecodedCapture([frame_start(frame, fps) for frame in range(frames + 1)], pixels)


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


def test_two_clips_are_decoded_at_once_and_each_frame_shows_as_it_arrives(studio):
    """Each frame here needs the other clip's to be under way, and the one before to be on show."""
    player, both, on_show = studio.bench.review.player, Barrier(2), Event()

    def pixels(frame):
        if frame:
            assert on_show.wait(20)
        both.wait(20)
        return np.full((2, 2, 4), frame, np.uint8)

    edges = [frame_start(frame, 1) for frame in range(60)]
    player.pictured.connect(on_show.set)
    player.loaded.connect(player.toggle_play)
    player.load(lambda: [DecodedCapture(edges, pixels), DecodedCapture(edges, pixels)], keep_time=False)
    studio.wait_until(lambda: player.pictured_frame > 0)


def test_a_picture_that_is_much_reduced_keeps_its_fine_lines(studio):
    studio.window.workspaces.show("Review")
    lines = np.full((2160, 3840, 4), 255, np.uint8)
    lines[:, :, :3] = np.where(np.arange(3840) % 4, 0, 200)[:, None]
    player, canvas = studio.bench.review.player, studio.window.findChild(Canvas)
    canvas.resize(700, 500)
    player.load(lambda: [DecodedCapture([0, 1], lambda _: lines)], keep_time=False)
    studio.wait_until(lambda: player.pictures)
    drawn, place = pixels_of(canvas), canvas.places()[0].toRect()
    row = drawn[place.center().y(), place.left() + 2 : place.right() - 2, 0]
    assert row.min() >= 25 and row.max() <= 80, "a quarter of the columns are lit, so all are near 50"
