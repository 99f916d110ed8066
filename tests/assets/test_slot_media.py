"""The slot's committed pictures and sounds are what its flow takes them to be."""

from itertools import combinations

import numpy as np
import pytest

from assets.sources.slot.build import symbol
from assets.sources.slot.paying import PAYING
from tests.assets.reading import assert_whole, frames, pixels, samples
from tests.samples import sample

HIGH, LOW = ([f"{rank}{number}" for number in range(1, 6)] for rank in "HL")
NINE_SLICES = {"reel_frame": 64, "cell_glow": 32, "reel_glow": 56}
SIGNS = {"logo": (640, 300), "popup_plate": (620, 320), "panel": (176, 112)}
LOOPS = ["reel_spin", "anticipation", "bonus_music"]


@pytest.mark.parametrize(("name", "size"), SIGNS.items())
def test_signs_fit_twice_their_size_on_the_stage(name, size):
    assert_whole(pixels(f"{name}.png", "slot"), (2 * size[0], 2 * size[1]))


@pytest.mark.parametrize(("name", "corner"), NINE_SLICES.items())
def test_nine_slices_are_whole_with_an_even_centre(name, corner):
    picture = pixels(f"{name}.png", "slot")
    assert_whole(picture, (6 * corner, 6 * corner))
    alpha = picture[2 * corner : 4 * corner, 2 * corner : 4 * corner, 3]
    low, high = {"reel_frame": (230, 255), "cell_glow": (60, 180), "reel_glow": (0, 0)}[name]
    assert low <= alpha.min() <= alpha.max() <= min(high, alpha.min() + 8)


@pytest.mark.parametrize(("orientation", "shape"), [("landscape", (1080, 1920)), ("portrait", (1920, 1080))])
def test_the_night_is_blue_and_a_feature_is_red(orientation, shape):
    night, feature = (pixels(f"{name}background_{orientation}.jpg", "slot") for name in ("", "bonus_"))
    assert night.shape[:2] == feature.shape[:2] == shape
    assert [picture[..., :3].mean(axis=(0, 1)).argmax() for picture in (night, feature)] == [2, 0]


def test_symbols_are_whole_and_the_blank_is_faint():
    symbols = frames("symbols", "slot")
    assert 0 < symbols.pop("X")[..., 3].max() < 80
    assert sorted(symbols) == sorted([*HIGH, *LOW, *"WSMPJC"])
    for frame in symbols.values():
        assert_whole(frame, (256, 256))


def test_paying_symbols_differ_in_silhouette_and_the_low_are_smaller():
    solid = {name: frame[..., 3] > 240 for name, frame in frames("symbols", "slot").items()}
    for a, b in combinations(HIGH + LOW, 2):
        assert (solid[a] ^ solid[b]).sum() > 0.1 * (solid[a] | solid[b]).sum(), (a, b)
    widths = {name: shape.any(axis=0).sum() for name, shape in solid.items()}
    assert max(widths[name] for name in LOW) < min(widths[name] for name in HIGH)


@pytest.mark.parametrize("name", "PJC")
def test_coins_are_dark_where_the_stage_writes(name):
    assert frames("symbols", "slot")[name][100:156, 60:196, :3].mean() < 50


def test_the_burst_dies_away():
    light = [frame[..., 3].mean() for frame in map(frames("burst", "slot").get, "01234567")]
    assert light[-1] < max(light) / 8


def test_the_sources_rebuild_a_committed_symbol():
    assert np.abs(np.asarray(symbol(PAYING["H1"]), int) - frames("symbols", "slot")["H1"]).mean() < 0.5


def test_every_sound_starts_at_once_leaves_headroom_and_never_clicks():
    names = [key for key, asset in sample("slot").assets.assets.items() if asset.kind == "sound"]
    assert set(LOOPS) < set(names)
    for name in names:
        level = np.abs(samples(name, "slot"))
        assert -24 < 20 * np.log10(level.max()) < -5.9, name
        assert level[:240].max() > level.max() / 8, name
        assert level[[0, -1]].max() < 0.001, name


@pytest.mark.parametrize("name", LOOPS)
def test_loops_have_no_gap_at_their_seam(name):
    loop = samples(name, "slot")
    assert min(loop[-960:].std(), loop[:960].std()) > loop.std() / 3
