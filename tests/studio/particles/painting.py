"""Small textures, particles that show them, and the rasteriser's picture of those."""

import numpy as np
from PySide6.QtGui import QImage, QPainter

from studio.art.picture import Picture, Sheet
from studio.particles.raster.layer import Rasteriser
from studio.particles.raster.texture import Texture
from studio.particles.state import ParticleState

Mode = QPainter.CompositionMode
QT_MODES = {
    "NORMAL": Mode.CompositionMode_SourceOver,
    "ADD": Mode.CompositionMode_Plus,
    "MULTIPLY": Mode.CompositionMode_Multiply,
    "SCREEN": Mode.CompositionMode_Screen,
    "ERASE": Mode.CompositionMode_DestinationOut,
}
SIZE = (101, 75)
GROUND = (90, 140, 40, 255)


def patterned(alpha):
    down, across = np.indices(alpha.shape)
    colour = np.dstack([across * 9, down * 11, 255 - (across + down) % 4 * 40, np.full(alpha.shape, 255)])
    return np.rint(colour * alpha[..., None]).astype(np.uint8)


DISC = patterned(np.clip((9 - np.hypot(*(np.indices((23, 23)) - 11))) / 2, 0, 1))
TILE = patterned(np.ones((9, 14)))
PICTURES = {
    "disc": Picture(DISC, 23, 23),
    "tile": Picture(TILE, 14, 9),
    "trimmed": Picture(TILE, 40, 30, 21, 2),
    "slash": Picture(patterned(np.eye(16) * 0.8), 16, 16),
    "empty": Picture(np.zeros((4, 4, 4), np.uint8), 4, 4),
    "disc again": Picture(DISC, 23, 23),
}
TEXTURE = Texture(Sheet(PICTURES))


def particles(count=1, frame=0, **columns):
    plain = {"x": 50, "y": 40, "scale_x": 1, "scale_y": 1, "angle": 0, "alpha": 1, "tint": 0xFFFFFF}
    arrays = {name: np.full(count, value, float) for name, value in (plain | columns).items()}
    return ParticleState(**arrays, frame=np.full(count, frame, np.int32), serial=np.arange(count))


def scattered(seed, count, size=SIZE):
    random = np.random.default_rng(seed)
    return particles(
        count,
        frame=random.integers(0, len(PICTURES), count),
        x=random.uniform(-10, size[0] + 10, count),
        y=random.uniform(-10, size[1] + 10, count),
        scale_x=random.uniform(0.2, 3, count) * random.choice([-1, 1], count),
        scale_y=random.uniform(0.2, 3, count) * random.choice([-1, 1], count),
        angle=np.where(
            random.random(count) < 0.3, random.integers(-8, 8, count) * 45, random.uniform(-400, 400, count)
        ),
        alpha=np.minimum(random.uniform(0.1, 1.6, count), 1),
        tint=np.where(random.random(count) < 0.5, 0xFFFFFF, random.uniform(0, 0xFFFFFF, count)),
    )


def draw(state, rasteriser=None, texture=TEXTURE, **options):
    return (rasteriser or Rasteriser()).draw(
        state, texture, **{"x": 0, "y": 0, "scale": 1, "size": SIZE} | options
    )


def painted(state, ground=GROUND, **options):
    width, height = options.get("size", SIZE)
    canvas = np.full((height, width, 4), ground, np.uint8)
    if layer := draw(state, **options):
        assert (layer.pixels[..., :3] <= layer.pixels[..., 3:]).all(), "Qt needs valid premultiplied pixels"
        form = QImage.Format.Format_ARGB32_Premultiplied
        target = QImage(canvas.data, width, height, form)
        with QPainter(target) as painter:
            painter.setCompositionMode(QT_MODES[options.get("blend", "NORMAL")])
            painter.drawImage(
                layer.left, layer.top, QImage(layer.pixels.data, layer.width, layer.height, form)
            )
    return canvas
