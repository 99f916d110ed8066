"""The scene item for a whole emitter. Importing this loads numba."""

from studio.art.picture import Sheet
from studio.particles.raster.blend import blend_name
from studio.particles.raster.texture import texture_of
from studio.timeline.nodes import Node, Particles
from ui.drawing.placing import transform_of
from ui.drawing.raster_item import PLAIN, RasterItem
from ui.drawing.simulations import Run, Simulations
from ui.drawing.textures import Textured, Textures


class EmitterItem(RasterItem):
    def __init__(self) -> None:
        super().__init__()
        self.alive = 0
        self.batches_on: Sheet | None = None
        """Its sheet, if it is drawn so plainly that it can share a pass with others."""
        self._run: Run | None = None

    def present(
        self,
        node: Node,
        particles: Particles,
        sheet: Sheet,
        kept: Simulations,
        textures: Textures,
        density: float,
    ) -> None:
        self._run = kept.run_of(node, particles, sheet, self._run)
        state, preset = self._run.simulation.drawn_at(particles.step), particles.preset
        self.alive = len(state)
        drawn = Textured(state, texture_of(sheet), transform_of(node, density, node.zoom * density))
        self.draw(node, drawn, textures, blend_name(preset.blend_mode), preset.config.get("tintFill", False))
        self.batches_on = sheet if self._look == PLAIN and not (node.stencils or node.window) else None
