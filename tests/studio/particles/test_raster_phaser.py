"""The rasteriser's pixels against those of real Phaser's WebGL renderer, for the same particles."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from studio.art.images import to_image, to_pixels
from studio.art.sheets import read_sheet
from studio.particles.raster.blend import BLENDS
from studio.particles.raster.texture import Texture
from tests.phaser.browser import run_in_phaser
from tests.studio.particles.painting import DISC, TILE, painted, scattered

SIZE = (240, 180)
# Levels out of 255, in each pixel's worst channel. The GPU snaps corners to a sub-pixel grid and smooths
# hard edges with four samples, so a few pixels at edges differ by more than the rest.
MEAN_ERROR = 0.75
CLOSE, CLOSE_SHARE = 4, 0.96
WORST_ERROR = 80

FRAMES = {
    "disc": {"frame": {"x": 2, "y": 2, "w": 23, "h": 23}},
    "trimmed": {
        "frame": {"x": 28, "y": 2, "w": 14, "h": 9},
        "trimmed": True,
        "spriteSourceSize": {"x": 21, "y": 2, "w": 14, "h": 9},
        "sourceSize": {"w": 40, "h": 30},
    },
}
CASES = {
    **{blend: ("atlas.json", blend, False) for blend in BLENDS},
    "tintFill": ("atlas.json", "NORMAL", True),
    "plain image": ("tile.png", "NORMAL", False),
}
DRAW = """async ({ key, url, atlas, blendMode, tintFill, ground, rows }) => {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const texture = atlas ? scene.textures.addAtlas(key, image, atlas) : scene.textures.addImage(key, image);
  scene.cameras.main.setBackgroundColor(ground);
  const emitter = scene.add.particles(0, 0, key, { emitting: false, blendMode, tintFill });
  emitter.explode(rows.length);
  emitter.pause();
  rows.forEach(([x, y, scaleX, scaleY, rotation, alpha, tint, name], index) => {
    const frame = texture.get(name);
    Object.assign(emitter.alive[index], { x, y, scaleX, scaleY, rotation, alpha, tint, frame });
  });
  tick(16);
  emitter.destroy();
  return game.canvas.toDataURL().split(',')[1];
}"""


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    """Each case's pixels: ours, and Phaser's."""
    folder = tmp_path_factory.mktemp("art")
    page = np.zeros((27, 45, 4), np.uint8)
    page[2:25, 2:25], page[2:11, 28:42] = DISC, TILE
    to_image(page).save(folder / "atlas.png")
    to_image(TILE).save(folder / "tile.png")
    (folder / "atlas.json").write_text(json.dumps({"frames": FRAMES}))

    ours, jobs = [], []
    for key, (file, blend, tint_fill) in CASES.items():
        sheet, state = read_sheet(folder / file), scattered(7, 40, SIZE)
        state.frame %= len(sheet.frames)
        # tintFill's soft edges give off light, which one layer holds exactly only over black.
        ground = (0, 0, 0, 255) if tint_fill else (90, 140, 40, 255)
        ours.append(
            painted(state, ground, texture=Texture(sheet), size=SIZE, blend=blend, tint_fill=tint_fill)
        )
        numbers = (
            state.x,
            state.y,
            state.scale_x,
            state.scale_y,
            np.radians(state.angle),
            state.alpha,
            state.tint,
        )
        image = base64.b64encode((folder / file).with_suffix(".png").read_bytes()).decode()
        jobs.append(
            {
                "key": key,
                "url": f"data:image/png;base64,{image}",
                "atlas": {"frames": FRAMES} if file == "atlas.json" else None,
                "blendMode": blend,
                "tintFill": tint_fill,
                "ground": int.from_bytes(ground[:3], "little"),
                "rows": list(zip(*numbers, np.array(list(sheet.frames))[state.frame], strict=True)),
            }
        )
    shots = run_in_phaser(DRAW, jobs, renderer="WEBGL", size=SIZE)
    theirs = [to_pixels(Image.open(io.BytesIO(base64.b64decode(shot)))) for shot in shots]
    return dict(zip(CASES, zip(ours, theirs, strict=True), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_pixels_match_phaser_s_webgl(pictures, case):
    ours, theirs = pictures[case]
    assert len(np.unique(theirs)) > 50, "Phaser drew the particles"
    error = abs(ours.astype(int) - theirs)[..., :3].max(axis=2)
    assert error.mean() <= MEAN_ERROR
    assert (error <= CLOSE).mean() >= CLOSE_SHARE
    assert error.max() <= WORST_ERROR
