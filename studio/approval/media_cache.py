"""The assets and simulations that viewings need, each worked out once however many projects share it."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache

from studio.art.picture import Picture, Sheet
from studio.audio.samples import Samples
from studio.particles.state import ParticleState
from studio.project.assets import Asset
from studio.project.media import Media
from studio.project.project import Project
from studio.references.content_hashes import Contents
from studio.references.project_values import Place, Values
from studio.timeline.nodes import Art, Node, Particles

if TYPE_CHECKING:
    from studio.particles.simulation import Simulation

_KEY = "asset"
_SIMULATIONS = 24
_VARIATIONS = 64


class MediaCache:
    def __init__(self, root: Path) -> None:
        self.root, self.contents = root, Contents(root)
        self._varied: LRUCache[object, Project] = LRUCache(_VARIATIONS)
        self._by_content: dict[str, Media] = {}
        self._opaque: dict[Picture, bool] = {}
        self._simulations: LRUCache[object, Simulation] = LRUCache(_SIMULATIONS)

    def varied(self, values: Values, place: Place, value: object) -> Project:
        """With one value changed, as every capture that might show that value is tried with."""
        if (key := (values, place, repr(value))) not in self._varied:
            self._varied[key] = values.changed({place: value}).project
        return self._varied[key]

    def sheet(self, asset: Asset | None) -> Sheet:
        return self._media_of(asset).sheet(_KEY)

    def picture(self, asset: Asset | None, art: Art) -> Picture:
        return self._media_of(asset).picture(_KEY, art.frame, (1, 1))

    def sound(self, asset: Asset | None) -> Samples:
        return self._media_of(asset).sound(_KEY)

    def is_opaque(self, picture: Picture) -> bool:
        if picture not in self._opaque:
            untrimmed = picture.pixels.shape[:2] == (picture.height, picture.width)
            self._opaque[picture] = untrimmed and bool(np.all(picture.pixels[..., 3] == 255))
        return self._opaque[picture]

    def particles(self, node: Node, particles: Particles, sheet: Sheet) -> ParticleState:
        from studio.timeline.simulate import simulate

        x, y = particles.home or (node.x, node.y)
        run = particles.seed, particles.rate, particles.stop_step, particles.changes, x, y, node.zoom, sheet
        if (key := (particles.preset.model_dump_json(), *run)) not in self._simulations:
            self._simulations[key] = simulate(node._replace(x=x, y=y), particles, sheet)
        return self._simulations[key].drawn_at(particles.step)

    def _media_of(self, asset: Asset | None) -> Media:
        if (content := self.contents.of(asset)) not in self._by_content:
            self._by_content[content] = Media(self.root, {_KEY: asset} if asset else {})
        return self._by_content[content]
