"""The scene item for a whole emitter. Importing this loads numba."""

import cmath
import math
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from studio.art.picture import Sheet
from studio.particles import simulation
from studio.particles.raster import layer
from studio.particles.raster.blend import blend_name
from studio.particles.raster.texture import Texture
from studio.particles.state import ParticleState
from studio.timeline.nodes import Node, Particles
from ui.drawing import enlarging
from ui.drawing.simulations import Run, Simulations

_textures: WeakKeyDictionary[Sheet, Texture] = WeakKeyDictionary()


def warm_up() -> None:
    simulation.warm_up()
    layer.warm_up()
    enlarging.warm_up()


def _turned(state: ParticleState, degrees: float) -> ParticleState:
    places = (state.x + 1j * state.y) * cmath.rect(1, math.radians(degrees))
    return replace(state, x=places.real, y=places.imag, angle=state.angle + degrees)


class EmitterItem(QGraphicsRectItem):
    """It writes straight into the image being painted, so the painter may be shifted but not scaled."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)
        self.alive = 0
        self._run: Run | None = None
        self._rasteriser = layer.Rasteriser()
        self._blend, self._tint_fill = "NORMAL", False

    def present(
        self,
        node: Node,
        particles: Particles,
        sheet: Sheet,
        kept: Simulations,
        density: float,
        size: tuple[int, int],
    ) -> None:
        self._run = kept.run_of(node, particles, sheet, self._run)
        if sheet not in _textures:
            _textures[sheet] = Texture(sheet)
        state = self._run.simulation.drawn_at(particles.step)
        self.alive = len(state)
        self._blend = blend_name(particles.preset.blend_mode)
        self._tint_fill = particles.preset.config.get("tintFill", False)
        box = self._rasteriser.place(
            _turned(state, node.angle) if node.angle else state,
            _textures[sheet],
            x=node.x * density,
            y=node.y * density,
            scale=node.zoom * node.scale_y * density,
            size=size,
            alpha=node.alpha,
        )
        self.setRect(QRectF(*box) if box else QRectF())

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        image, shift = painter.device(), painter.deviceTransform()
        assert isinstance(image, QImage)
        canvas = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1, 4)
        clip = painter.clipBoundingRect().toRect()
        self._rasteriser.paint(
            canvas,
            (-round(shift.dx()), -round(shift.dy())),
            layer.Box(clip.x(), clip.y(), clip.width(), clip.height()),
            self._blend,
            self._tint_fill,
        )
