"""What an emitter holds at one step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass
class ParticleState:
    """Equal-length arrays in draw order, back to front. NaN stands where Phaser holds no number."""

    x: NDArray[np.float64]  # relative to the emitter, like y
    y: NDArray[np.float64]
    scale_x: NDArray[np.float64]
    scale_y: NDArray[np.float64]
    angle: NDArray[np.float64]  # degrees, clockwise
    alpha: NDArray[np.float64]
    tint: NDArray[np.float64]  # 0xRRGGBB; fractional when eased from start to end
    frame: NDArray[np.int32]  # an index into the texture's frame names
    serial: NDArray[np.int32]  # birth number, which follows one particle from step to step

    def __len__(self) -> int:
        return len(self.x)
