"""The stage's pixels against those of the exported code in Phaser's WebGL renderer.

tests/studio/particles/test_raster_phaser.py compares the rasteriser alone, on particles placed by hand.
"""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from studio.art.images import to_pixels
from studio.base.time import from_ms
from studio.exchange.export import export_preset
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.preset_library import library
from studio.timeline.nodes import Fill, Node, Particles
from tests.phaser.browser import PACKAGES, run_in_phaser
from tests.phaser.exported import LOAD, playing, texture_of
from tests.samples import played, sample_root
from ui.drawing.renderer import StageRenderer

SIZE, STEPS, FELT = (1280, 720), 60, 0x14503C
# Levels out of 255 in a pixel's worst channel, over the pixels that either picture draws on.
MEAN_ERROR = 1.5
CLOSE, CLOSE_SHARE = 8, 0.97
# Phaser 4 shades a tint fill's translucent pixels otherwise than 3.90, which the stage follows.
OTHER_EDGES = 6, 0.75

SPILL = library()["f048_fade"]
CASES = {
    "normal": ({}, FELT),
    "additive": ({"blendMode": "ADD", "alpha": 0.5}, FELT),
    "tint": ({"tint": [0xFF4060, 0x40C0FF, 0x80FF80]}, FELT),
    "colour ramp": ({"color": [0xFFFFFF, 0xFF0000, 0x0000FF], "lifespan": 1200}, FELT),
    "flying": ({"moveToX": {"start": 300, "end": 0}, "lifespan": 900, "scale": 1.6}, FELT),
    "tint fill": ({"tint": [0xFF4060, 0x40C0FF], "tintFill": True}, 0),
}
DRAW = f"""async (job) => {{ {LOAD}
  scene.cameras.main.setBackgroundColor(job.ground);
  reseed(job.seed);
  const handle = module.play(scene);
  for (let step = 1; step < {STEPS}; step++) scene.sys.step(0, 1000 / 60);
  tick(1000 / 60);
  handle.hide();
  return game.canvas.toDataURL().split(',')[1];
}}"""


def on_the_stage(config, ground):
    project = playing(SPILL.preset.model_copy(update={"config": SPILL.preset.config | config}))
    if "moveToX" in config:
        project = edited(project, {("layout", "layers", "coin_spill", "fly_to"): "balance"})
    timeline = played(project=project)
    nodes = timeline.frame(timeline.find_phase("win").start + from_ms(STEPS * 1000 / 60))
    (coins,) = [node for node in nodes if isinstance(node.content, Particles)]
    felt = Node("felt", "felt", 0, Fill(*SIZE, ground), SIZE[0] / 2, SIZE[1] / 2)
    renderer = StageRenderer(Media(sample_root(), project.assets.assets), timeline.size, SIZE)
    renderer.render([felt, coins])
    job = {"source": export_preset(project, "coin_spill", "js"), "seed": coins.content.seed, "ground": ground}
    return renderer.pixels[..., :3].astype(int), job | texture_of(SPILL.texture_file)


@pytest.mark.parametrize("package", PACKAGES)
def test_the_stage_draws_what_phaser_draws(themed_app, package):
    pictures, jobs = zip(*(on_the_stage(*case) for case in CASES.values()), strict=True)
    shots = run_in_phaser(DRAW, jobs, package=package, renderer="WEBGL", size=SIZE)
    for name, ours, shot in zip(CASES, pictures, shots, strict=True):
        theirs = to_pixels(Image.open(io.BytesIO(base64.b64decode(shot))))[..., :3].astype(int)
        drawn = (ours != ours[0, 0]).any(axis=2) | (theirs != theirs[0, 0]).any(axis=2)
        error = np.abs(ours - theirs).max(axis=2)[drawn]
        assert drawn.sum() > 20_000, name
        mean, share = (
            OTHER_EDGES if (package, name) == ("phaser4", "tint fill") else (MEAN_ERROR, CLOSE_SHARE)
        )
        assert error.mean() <= mean, name
        assert (error <= CLOSE).mean() >= share, name
