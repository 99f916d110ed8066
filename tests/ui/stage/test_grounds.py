import numpy as np
import pytest

from studio.base.time import SECOND
from studio.project.edits import edited
from tests.samples import played, sample
from tests.senses import media_of
from ui.drawing.renderer import StageRenderer


@pytest.mark.parametrize("blend", ["NORMAL", "ADD"])
def test_an_effect_on_a_transparent_ground_is_the_black_picture_with_alpha(qapp, blend):
    timeline = played(project=edited(sample(), {("presets", "coin_spill", "config", "blendMode"): blend}))
    clear, black = (
        StageRenderer(media_of(timeline), timeline.size, (400, 400), each)
        for each in ("transparent", "black")
    )
    for renderer, times in ((clear, (3, 2, 1.5, 1)), (black, (1,))):
        for seconds in times:
            nodes = timeline.frame(timeline.find_phase("win").start + round(seconds * SECOND))
            renderer.render([node for node in nodes if node.layer == "coin_spill"])
    alpha = clear.pixels[..., 3]
    assert np.array_equal(clear.pixels[..., :3], black.pixels[..., :3])
    assert (alpha[:80].max(), alpha.max(), black.pixels[..., 3].min()) == (0, 255, 255)
    assert np.array_equal(alpha, clear.pixels[..., :3].max(axis=2)) == (blend == "ADD")
