"""A pose as pixels, with no stage around it. Importing this loads numba."""

import numpy as np

from studio.art.picture import Pixels
from studio.particles.raster.layer import Box, Rasteriser
from studio.particles.raster.texture import texture_of
from studio.skeletons import facts
from studio.skeletons.rig import Pose, Rig

_ROOM = 0.85


def draw_pose(pixels: Pixels, rig: Rig, pose: Pose, matrix: tuple[float, ...], alpha: float = 1) -> None:
    """`matrix` is as `Rasteriser.place_mesh` takes it."""
    whole, rasteriser = Box(0, 0, pixels.shape[1], pixels.shape[0]), Rasteriser()
    rasteriser.place_mesh(pose.mesh, texture_of(rig.sheet), matrix, whole, alpha)
    rasteriser.paint(pixels, (0, 0), whole, "NORMAL", False)


def fitted_pose(rig: Rig, pose: Pose, box: facts.Box, size: tuple[int, int]) -> Pixels:
    """With `box` in the middle."""
    (left, top, width, height), pixels = box, np.zeros((size[1], size[0], 4), np.uint8)
    scale = _ROOM * min(size[0] / width, size[1] / height)
    x, y = size[0] / 2 - scale * (left + width / 2), size[1] / 2 - scale * (top + height / 2)
    draw_pose(pixels, rig, pose, (scale, 0, 0, scale, x, y))
    return pixels
