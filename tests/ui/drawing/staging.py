"""A small stage with a few pictures, on which nodes are drawn directly."""

import numpy as np
from PIL import Image

from studio.art.images import to_image
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.settings import Size
from studio.timeline.nodes import Node
from tests.samples import sample
from tests.studio.particles.painting import patterned
from ui.drawing.renderer import StageRenderer

SIZE = (240, 180)
_FROM_MIDDLE = np.hypot(*(np.indices((24, 24)) - 11.5))
PICTURES = {
    "orb": to_image(patterned(np.clip((11 - _FROM_MIDDLE) / 4, 0, 1))).resize(
        (96, 96), Image.Resampling.BILINEAR
    ),
    "slab": to_image(patterned(np.ones((20, 28)))).resize((84, 60), Image.Resampling.BILINEAR),
    "stripes": Image.fromarray(np.tile(np.uint8([0, 0, 255, 255]), (160, 40))),
}


def media_in(folder):
    for key, picture in PICTURES.items():
        picture.convert("RGBA").save(folder / f"{key}.png")
    assets = {("assets", "assets", key): {"kind": "picture", "file": f"{key}.png"} for key in PICTURES}
    return Media(folder, edited(sample(), assets).assets.assets)


def renderer_for(media, ground="black"):
    return StageRenderer(media, Size(width=SIZE[0], height=SIZE[1]), SIZE, ground)


def drawn(media, nodes, ground="black"):
    return renderer_for(media, ground).render(nodes).pixels.astype(int)


def node(content, x=120, y=90, name="it", **others):
    return Node(name, "layer", 0, content, x, y, **others)
