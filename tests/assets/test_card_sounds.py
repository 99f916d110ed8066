"""The committed sounds start on their cue, leave headroom, and never click."""

import numpy as np
import pytest

from tests.assets.reading import samples

LENGTHS_MS = {"dealing_cards": 150, "card_flip": 120, "ramp_loop": 1000, "ramp_loop_end": 1500}


@pytest.mark.parametrize(("name", "length_ms"), LENGTHS_MS.items())
def test_length_level_attack_and_silent_ends(name, length_ms):
    level = np.abs(samples(name))
    assert len(level) == length_ms * 48
    assert 20 * np.log10(level.max()) == pytest.approx(-6, abs=0.5)
    assert level[:48].max() > 0.1
    assert level[[0, -1]].max() < 0.001


def test_the_loop_has_no_click_or_gap_at_its_seam():
    loop = samples("ramp_loop")
    seam = np.concatenate([loop[-2400:], loop[:2400]])
    assert np.abs(np.diff(seam[2390:2410], 2, axis=0)).max() < np.abs(np.diff(loop, 2, axis=0)).max() / 2
    assert seam.reshape(10, -1).std(axis=1).min() > loop.std() / 3
