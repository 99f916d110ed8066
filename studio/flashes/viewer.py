"""Looking through much material: roughly at first, and closely only where something may flash."""

from studio.base.time import SECOND, frame_at, frame_start
from studio.capture.shoot import MakeRenderer, Renderer
from studio.flashes.detector import Frames, hazards_in
from studio.flashes.hazard import Hazard
from studio.flashes.standards import Standard, field_of
from studio.flashes.stretches import Advance, Stretch, joined
from studio.project.media import Media
from studio.timeline.timeline import Timeline

_MARGIN = SECOND // 2
_ROUGH_FIELD = 85
"""Pixels along WCAG's field, in a rough look: a quarter of the size."""


def _rough_scale(size: tuple[int, int]) -> float:
    return min(_ROUGH_FIELD / max(field_of("wcag", size)), 1)


class Viewer:
    """Draws a project's rounds at the game's own rate. Its renderers keep their resized art."""

    def __init__(
        self, media: Media, make_renderer: MakeRenderer, standard: Standard, advance: Advance
    ) -> None:
        self._media, self._make_renderer, self._standard, self._advance = (
            media,
            make_renderer,
            standard,
            advance,
        )
        self._renderers: dict[object, Renderer] = {}

    def closely(self, timeline: Timeline, stretch: Stretch, counts: bool = True) -> list[Hazard]:
        size = timeline.size.width, timeline.size.height
        return hazards_in(self._frames(timeline, stretch, size, counts), size, self._standard)

    def quickly(self, timeline: Timeline, stretch: Stretch) -> list[Hazard]:
        size = timeline.size.width, timeline.size.height
        width, height = (max(round(side * _rough_scale(size)), 1) for side in size)
        frames = self._frames(timeline, stretch, (width, height), counts=True)
        suspects = joined(
            Stretch(max(each.start - _MARGIN, stretch.start), min(each.end + _MARGIN, stretch.end))
            for each in hazards_in(frames, size, self._standard, rough=True)
        )
        return [hazard for each in suspects for hazard in self.closely(timeline, each, counts=False)]

    def _frames(self, timeline: Timeline, stretch: Stretch, size: tuple[int, int], counts: bool) -> Frames:
        if (key := (timeline.size.width, timeline.size.height, size)) not in self._renderers:
            self._renderers[key] = self._make_renderer(self._media, timeline.size, size)
        renderer, rate = self._renderers[key], timeline.project.settings.display_hz
        for index in range(frame_at(stretch.start - 1, rate) + 1, frame_at(stretch.end - 1, rate) + 1):
            self._advance(SECOND // rate if counts else 0)
            yield (time := frame_start(index, rate)), renderer.render(timeline.frame(time))
