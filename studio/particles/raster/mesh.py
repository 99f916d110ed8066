"""Textured triangles, as the rasteriser takes them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

END, PAGE, BLEND, LIGHT, ALPHA, DARK = 0, 1, 2, 3, 6, 7
"""The columns of `Mesh.parts`. A colour has three: red, green and blue, from 0 to 1."""


class Mesh(NamedTuple):
    triangles: NDArray[np.float32]
    """From back to front. Each has x, y, u and v for its three corners; u and v are shares of the page."""
    parts: NDArray[np.float32]
    """Runs of triangles that are drawn alike. A blend is one of the first four of `BLENDS`."""
    is_blocky: bool = False

    def points(self, solid: bool = False) -> NDArray[np.float32]:
        """The corners of all triangles, or of those that are blended normally and are not faint."""
        seen = (
            (self.parts[:, BLEND] == 0) & (self.parts[:, ALPHA] > 0.5) if solid else self.parts[:, ALPHA] > 0
        )
        counts = np.diff(self.parts[:, END], prepend=0).astype(int)
        return self.triangles[np.repeat(seen, counts)].reshape(-1, 4)[:, :2]
