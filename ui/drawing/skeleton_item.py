"""The scene item for a posed skeleton. Importing this loads numba."""

from typing import NamedTuple

from PySide6.QtGui import QTransform

from studio.particles.raster.layer import Box, Rasteriser
from studio.particles.raster.mesh import Mesh
from studio.particles.raster.texture import Texture, texture_of
from studio.skeletons.rig import Pose, Rig
from studio.timeline.nodes import Node
from ui.drawing.placing import transform_of
from ui.drawing.raster_item import RasterItem
from ui.drawing.textures import Textures


class _Meshed(NamedTuple):
    mesh: Mesh
    texture: Texture
    transform: QTransform

    def place(self, rasteriser: Rasteriser, within: Box, alpha: float, tint: int) -> Box | None:
        way = self.transform
        matrix = way.m11(), way.m12(), way.m21(), way.m22(), way.dx(), way.dy()
        return rasteriser.place_mesh(self.mesh, self.texture, matrix, within, min(alpha, 1), tint)


class SkeletonItem(RasterItem):
    def present(self, node: Node, rig: Rig, pose: Pose, textures: Textures, density: float) -> None:
        way = transform_of(node, density, node.zoom * density)
        self.draw(node, _Meshed(pose.mesh, texture_of(rig.sheet), way), textures)
