"""Expected values are worked out from the standards' own figures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.time import MS
from tests.studio.flashes.patterns import BLACK, RED, WHITE, judge, luminance, picture, strobe

STANDARDS = pytest.mark.parametrize("standard", ["wcag", "broadcast"])


def grey(light):
    return picture((round(255 * (1.055 * light ** (1 / 2.4) - 0.055)),) * 3)


def kinds(pictures, **options):
    return {each.kind for each in judge(pictures, **options)}


def test_a_strobe_is_placed_in_time_and_in_the_picture():
    dark, light = (picture(each, (1280, 720), (200, 100, 400, 300)) for each in (BLACK, WHITE))
    (hazard,) = judge([dark] * 30 + strobe(light, dark, seconds=1) + [dark] * 30)
    assert (hazard.kind, hazard.start, hazard.end) == ("luminance", 500 * MS, 1450 * MS)
    assert (hazard.per_second, hazard.share, hazard.box) == (10, 1, (200, 100, 400, 300))
    assert hazard.area.sum() / hazard.area.size == 400 * 300 / (1280 * 720)


def test_strobes_with_a_rest_between_are_two():
    burst = strobe(picture(BLACK), picture(WHITE), seconds=0.5)
    assert len(judge(burst + [picture(WHITE)] * 70 + burst)) == 2


@STANDARDS
@pytest.mark.parametrize("fps", [24, 30, 60, 144])
def test_three_flashes_a_second_pass_and_four_fail(standard, fps):
    for hz, expected in ((3, set()), (4, {"luminance"}), (fps / 2, {"luminance"})):
        pictures = strobe(picture(BLACK), picture(WHITE), hz, 3, fps)
        assert kinds(pictures, fps=fps, standard=standard) == expected


@STANDARDS
@given(st.integers(0, 255), st.integers(0, 90))
def test_two_greys_fail_by_their_luminances(standard, dark, step):
    light = min(dark + step, 255)
    fails = luminance(light) - luminance(dark) >= 0.1 and luminance(dark) < 0.8
    assert (
        bool(judge(strobe(picture((dark,) * 3), picture((light,) * 3), seconds=0.5), standard=standard))
        == fails
    )


@given(st.lists(st.sampled_from([1, 2, 3, 5, 8, 13]), min_size=4, max_size=16))
def test_any_rhythm_fails_with_seven_changes_in_a_second(holds):
    pictures = [
        picture(WHITE if n % 2 else BLACK, (48, 27)) for n, hold in enumerate(holds) for _ in range(hold)
    ]
    changes = np.cumsum(holds[:-1])
    assert bool(judge(pictures, fps=30)) == any(changes[6:] - changes[:-6] < 30)


@pytest.mark.parametrize(
    ("standard", "size", "passing", "failing"),
    [
        ("wcag", (1024, 768), (145, 150), (147, 150)),
        ("wcag", (1024, 768), (1024, 60), (1024, 66)),
        ("wcag", (720, 1280), (60, 1280), (66, 1280)),
        ("wcag", (320, 240), (44, 46), (47, 48)),
        ("broadcast", (640, 360), (320, 180), (321, 180)),
    ],
)
def test_the_area_is_a_quarter_of_the_field(standard, size, passing, failing):
    for box, fails in ((passing, False), (failing, True)):
        pictures = strobe(picture(BLACK, size), picture(WHITE, size, (0, 0, *box)), hz=30, seconds=0.2)
        assert bool(judge(pictures, standard=standard)) == fails


def test_small_areas_add_up_only_within_one_field():
    def two(apart):
        one, other = (picture(WHITE, (1024, 768), (left, 300, 110, 110)) for left in (100, 100 + apart))
        return strobe(picture(BLACK, (1024, 768)), one | other, hz=30, seconds=0.2)

    assert judge(two(200)) and not judge(two(500))


@STANDARDS
def test_red_flashes_at_one_luminance(standard):
    for one, other, expected in (
        (RED, (127, 127, 127), {"red"}),
        (RED, BLACK, {"red", "luminance"}),
        ((200, 100, 100), (0, 145, 145), set()),  # Not saturated.
        (RED, (233, 13, 122), set()),  # Too near.
        ((6, 0, 0), BLACK, set()),  # A codec's noise.
    ):
        assert kinds(strobe(picture(one), picture(other)), standard=standard) == expected


def test_a_smooth_pulse_counts_from_peak_to_valley():
    def pulse(depth, hz, fps):
        return [grey(0.3 + depth / 2 * np.sin(2 * np.pi * hz * n / fps)) for n in range(2 * fps)]

    assert judge(pulse(0.12, 5, 60)) and judge(pulse(0.12, 4, 30), fps=30)
    assert not judge(pulse(0.09, 5, 60)) and not judge(pulse(0.5, 2.5, 60))
    assert judge(pulse(0.16, 5, 60), standard="broadcast") and judge(pulse(0.25, 4, 30), 30, "broadcast")
    assert not judge(pulse(0.12, 4, 30), 30, "broadcast")


def squares(side, size=(1024, 576)):
    down, across = np.indices(size[::-1]) // side
    return greys((down + across) % 2 * 255)


def greys(codes):
    return np.dstack([codes, codes, codes, np.full_like(codes, 255)]).astype(np.uint8)


def test_a_reversing_chequer_fails_unless_it_is_fine():
    for side, fails in ((32, True), (2, False)):
        board = squares(side)
        assert bool(judge(strobe(board, greys(255 - board[..., 0]), hz=30, seconds=0.2))) == fails
    noise = np.random.default_rng(1).integers(0, 2, (20, 576, 1024), np.uint8) * 255
    assert not judge(map(greys, noise))


def test_things_that_pass_by_are_no_flash_but_hide_none():
    blocks = np.random.default_rng(2).integers(0, 2, (400, 40)) * 150
    reel = np.kron(blocks, np.ones((8, 8), int))
    spinning = [reel[13 * n : 13 * n + 180] for n in range(90)]
    assert not judge(map(greys, spinning))
    assert judge(greys(each + n // 3 % 2 * 100) for n, each in enumerate(spinning))
    assert not judge(greys(each + n // 15 % 2 * 100) for n, each in enumerate(spinning))
