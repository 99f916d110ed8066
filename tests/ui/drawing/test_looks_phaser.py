"""Blends, tints, flips, shear and stencils, against real Phaser's WebGL renderer."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from studio.art.images import to_pixels
from studio.particles.preset import Preset
from studio.timeline.clips.transform import Transform
from studio.timeline.nodes import Art, Fill, Particles, Stencil
from tests.phaser.browser import run_in_phaser
from tests.ui.drawing.staging import PICTURES, SIZE, drawn, media_in, node

GROUND = 0x288C5A
ORB, SLAB = Art("orb", 96, 96), Art("slab", 84, 60)
BOX, TURNED_BOX = Stencil(Fill(60, 40, 0), 100, 80), Stencil(Fill(90, 30, 0xFFFFFF), 120, 90, angle=25)
SOFT = Stencil(ORB, 130, 95, scale_x=0.9, scale_y=0.6, angle=40)
RING = {"speed": 150, "angle": {"min": 0, "max": 360}, "rotate": {"min": 0, "max": 90}, "scale": 0.3}
SPARKS = Particles(
    Preset(texture="orb", config=RING | {"frequency": -1, "quantity": 12, "blendMode": "ADD"}),
    5,
    60,
    None,
    20,
)
# Each is a child with these values, in a container with those, or in a plain one.
CASES = {
    **{
        f"{blend} {name}": (content, {"blend": blend, "alpha": 0.8, "angle": 20, "scale_x": 1.3})
        for blend in ("add", "multiply", "screen")
        for name, content in {"picture": ORB, "solid": Fill(90, 70, 0xC04080), "emitter": SPARKS}.items()
    },
    "normal over an emitter's own": (SPARKS, {"blend": "normal"}),
    "tint": (SLAB, {"tint": 0xFF8020}),
    "flipped": (SLAB, {"scale_x": -1}),
    "flipped and added": (SLAB, {"scale_y": -1.2, "blend": "add"}),
    "flipped emitter": (SPARKS, {"scale_x": -1.2, "scale_y": 0.7, "angle": 30}),
    "sheared": (SLAB, {"angle": 35}, (1.3, 0.7)),
    "sheared and tinted": (SLAB, {"angle": 35, "tint": 0x40FFC0}, (1.3, -0.7)),
    "sheared solid": (Fill(70, 50, 0xC04080), {"angle": 35}, (1.3, 0.7)),
    "sheared emitter": (SPARKS, {"angle": 35}, (1.3, 0.7)),
    "rectangle": (ORB, {"stencils": (BOX,)}),
    "turned rectangle": (ORB, {"stencils": (TURNED_BOX,), "blend": "add"}),
    "picture's alpha": (SLAB, {"stencils": (SOFT,), "scale_x": 1.4}),
    "two stencils": (Fill(200, 150, 0xFFE040), {"stencils": (TURNED_BOX, BOX)}),
    "masked emitter": (SPARKS, {"stencils": (TURNED_BOX._replace(scale_x=2, scale_y=2),)}),
}
DRAW = """async ({ pictures, ground, content, own, outer, stencils }) => {
  for (const [key, src] of Object.entries(pictures)) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    if (!scene.textures.exists(key)) scene.textures.addImage(key, image);
  }
  scene.cameras.main.setBackgroundColor(ground);
  let child;
  if (content.config) {
    reseed(content.seed);
    child = scene.add.particles(0, 0, 'orb', { ...content.config, emitting: false });
    child.explode();
    for (let step = 0; step < content.step; step++) tick(1000 / 60);
    child.pause();
  } else if (content.key) child = scene.add.image(0, 0, content.key).setTint(own.tint);
  else child = scene.add.rectangle(0, 0, content.width, content.height, content.color);
  child.setScale(own.scale_x, own.scale_y).setAngle(own.angle).setAlpha(own.alpha);
  if (own.blend) child.setBlendMode(own.blend.toUpperCase());
  let top = scene.add.container(120, 90, [child]).setScale(...outer);
  for (const { shape, x, y, scale_x, scale_y, angle } of stencils) {
    const made = shape.key ? scene.make.image({ key: shape.key }, false) : scene.make.graphics({}, false);
    const { width, height } = shape;
    if (!shape.key) made.fillStyle(0xffffff).fillRect(-width / 2, -height / 2, width, height);
    made.setPosition(x, y).setScale(scale_x, scale_y).setAngle(angle);
    const mask = shape.key ? made.createBitmapMask() : made.createGeometryMask();
    top = scene.add.container(0, 0, [top]).setMask(mask);
  }
  tick(16);
  top.destroy();
  return game.canvas.toDataURL().split(',')[1];
}"""


def _plain(content):
    if isinstance(content, Particles):
        return {"config": content.preset.config, "seed": content.seed, "step": content.step}
    return content._asdict()


@pytest.fixture(scope="module")
def pictures(tmp_path_factory, qapp):
    media = media_in(folder := tmp_path_factory.mktemp("art"))
    files = {key: base64.b64encode((folder / f"{key}.png").read_bytes()).decode() for key in PICTURES}
    ours, jobs = [], []
    for content, values, *outer in CASES.values():
        own, outer = node(content, **values), outer[0] if outer else (1, 1)
        way = Transform(0j, 1, *outer).child(0j, 1, own.scale_x, own.scale_y, own.angle)
        placed = own._replace(scale_x=way.scale_x, scale_y=way.scale_y, angle=way.angle, shear=way.shear)
        ours.append(drawn(media, [node(Fill(*SIZE, GROUND), name="ground"), placed]))
        jobs.append(
            {
                "pictures": {key: f"data:image/png;base64,{file}" for key, file in files.items()},
                "ground": GROUND,
                "content": _plain(content),
                "own": own._replace(content=None, stencils=())._asdict(),
                "outer": outer,
                "stencils": [each._asdict() | {"shape": _plain(each.shape)} for each in own.stencils],
            }
        )
    shots = run_in_phaser(DRAW, jobs, renderer="WEBGL", size=SIZE)
    theirs = [to_pixels(Image.open(io.BytesIO(base64.b64decode(shot)))) for shot in shots]
    return dict(zip(CASES, zip(ours, theirs, strict=True), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_pixels_match_phaser_s_webgl(pictures, case):
    ours, theirs = pictures[case]
    covered = (theirs != theirs[0, 0]).any(axis=2)
    assert covered.sum() > 700, "Phaser drew it"
    # Levels out of 255, in each pixel's worst channel. Hard edges are smoothed in different ways.
    error = np.abs(ours - theirs)[..., :3].max(axis=2)
    assert error.sum() / covered.sum() <= 3
    assert (error > 8).sum() / covered.sum() <= 0.1
