"""Small pictures of a preset, from the real simulation and rasteriser. Importing this loads numba."""

import numpy as np
from PIL import Image

from studio.art.images import to_image
from studio.art.picture import Sheet
from studio.particles.cues import played
from studio.particles.preset import Preset
from studio.particles.raster.layer import Rasteriser
from studio.particles.raster.texture import Texture
from studio.particles.simulation import Simulation

_RATE, _STOP_STEP, _LAST_STEP = 60, 120, 300
_STAGE = np.array([1280, 720])
_EMITTER_Y = {"top": 0, "bottom": 720, "centre": 360}
_NARROWEST_VIEW, _WIDEST_VIEW = 240, 820
_OVERSAMPLE = 3
_GROUND = (13, 15, 22)


class Preview:
    """Two seconds of emission on a stage of 1280×720, closing in on where the particles are."""

    def __init__(self, preset: Preset, sheet: Sheet, size: tuple[int, int]) -> None:
        self._preset, self._size = preset, size
        self._origin = np.array([640, _EMITTER_Y.get(str(preset.place), 440)])
        self._texture, self._rasteriser = Texture(sheet), Rasteriser()
        cued, actions = played(preset, _STOP_STEP)
        x, y = self._origin.tolist()
        self._simulation = Simulation(cued, list(sheet.frames), seed=1, rate=_RATE, x=x, y=y, actions=actions)
        self.last_step = int(np.flatnonzero(self._simulation.alive_counts(_LAST_STEP)).max(initial=0))
        self.best_step = min(round(self.last_step * 0.36), _STOP_STEP)
        self._centre, self._view_width = self._view()

    def _view(self) -> tuple[list[float], float]:
        state = self._simulation.at(self.best_step)
        points = np.column_stack([state.x, state.y]) + self._origin
        seen = points[((points >= 0) & (points <= _STAGE)).all(axis=1)]
        low, high = np.percentile(seen if len(seen) else [self._origin], [2, 98], axis=0)
        across, down = high - low + 70
        width = np.clip(max(across, down * self._size[0] / self._size[1]), _NARROWEST_VIEW, _WIDEST_VIEW)
        return ((low + high) / 2 - self._origin).tolist(), float(width)

    def at(self, step: int) -> Image.Image:
        width, height = (side * _OVERSAMPLE for side in self._size)
        zoom = width / self._view_width
        picture = Image.new("RGB", (width, height), _GROUND)
        layer = self._rasteriser.draw(
            self._simulation.drawn_at(step),
            self._texture,
            x=width / 2 - self._centre[0] * zoom,
            y=height / 2 - self._centre[1] * zoom,
            scale=zoom,
            size=(width, height),
            blend="ADD" if self._preset.blend_mode in ("ADD", "SCREEN") else "NORMAL",
            tint_fill=self._preset.config.get("tintFill", False),
        )
        if layer:
            # On a ground this dark, laying light over it looks the same as adding it.
            particles = to_image(layer.pixels)
            picture.paste(particles, (layer.left, layer.top), particles)
        return picture.reduce(_OVERSAMPLE)
