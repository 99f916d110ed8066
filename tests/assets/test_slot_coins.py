"""The sample slot's big-win coins are an example for artists to copy."""

import pytest

from studio.project.media import Media
from tests.samples import played, sample, sample_root
from tests.studio.checks.traps import emitter_findings


@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_the_coins_fall_into_no_trap(orientation):
    project = sample("slot")
    timeline = played("big-win", project, orientation=orientation)
    assert timeline.emitters
    assert emitter_findings(timeline, Media(sample_root("slot"), project.assets.assets)) == []


def test_the_coins_pass_behind_the_amount():
    layers = sample("slot").layout.layers
    assert layers["coin_spill"].depth < layers["popup_plate"].depth < layers["popup_amount"].depth
