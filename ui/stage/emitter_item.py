"""The scene item for a whole emitter. Importing this loads numba."""

import cmath
import math
from dataclasses import replace
from weakref import WeakKeyDictionary

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from studio.art.picture import Sheet
from studio.particles import simulation
from studio.particles.raster import layer
from studio.particles.raster.blend import blend_name
from studio.particles.state import ParticleState
from studio.timeline.nodes import Node, Particles
from studio.timeline.simulate import simulate
from ui.stage.pixmaps import wrap

_Mode = QPainter.CompositionMode
_MODES = {
    "NORMAL": _Mode.CompositionMode_SourceOver,
    "ADD": _Mode.CompositionMode_Plus,
    "MULTIPLY": _Mode.CompositionMode_Multiply,
    "SCREEN": _Mode.CompositionMode_Screen,
    "ERASE": _Mode.CompositionMode_DestinationOut,
}
_textures: WeakKeyDictionary[Sheet, layer.Texture] = WeakKeyDictionary()


def warm_up() -> None:
    simulation.warm_up()
    layer.warm_up()


def _turned(state: ParticleState, degrees: float) -> ParticleState:
    places = (state.x + 1j * state.y) * cmath.rect(1, math.radians(degrees))
    return replace(state, x=places.real, y=places.imag, angle=state.angle + degrees)


class EmitterItem(QGraphicsRectItem):
    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)
        self.alive = 0
        self._rasteriser = layer.Rasteriser()
        self._layer: layer.Layer | None = None
        self._blend = "NORMAL"
        self._simulated: tuple[object, simulation.Simulation] | None = None

    def present(
        self, node: Node, particles: Particles, sheet: Sheet, density: float, size: tuple[int, int]
    ) -> None:
        x, y = particles.home or (node.x, node.y)
        inputs = (particles._replace(step=0, home=None), x, y, node.zoom, sheet)
        if self._simulated is None or self._simulated[0] != inputs:
            self._simulated = inputs, simulate(node._replace(x=x, y=y), particles, sheet)
        if sheet not in _textures:
            _textures[sheet] = layer.Texture(sheet)
        state = self._simulated[1].at(particles.step)
        self.alive = len(state)
        self._blend = blend_name(particles.preset.blend_mode)
        self._layer = drawn = self._rasteriser.draw(
            _turned(state, node.angle) if node.angle else state,
            _textures[sheet],
            x=node.x * density,
            y=node.y * density,
            scale=node.zoom * node.scale_y * density,
            size=size,
            blend=self._blend,
            tint_fill=particles.preset.config.get("tintFill", False),
            alpha=node.alpha,
        )
        self.setRect(QRectF(drawn.left, drawn.top, drawn.width, drawn.height) if drawn else QRectF())

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._layer:
            painter.setCompositionMode(_MODES[self._blend])
            painter.drawImage(self._layer.left, self._layer.top, wrap(self._layer.pixels))
