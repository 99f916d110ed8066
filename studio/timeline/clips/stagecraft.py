"""What layouts of one project can share: its places, and its clips made ready to draw."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, TypeVar

from studio.project.clips.parameters import Argument
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run, Stage
from studio.timeline.spots import Spot

T = TypeVar("T")
_KEPT_DRAWINGS = 2048
_MOST_LAYOUTS = 1000
"""After these it starts afresh, so that going through many rounds takes no more and more memory."""
_DRAWN_FROM = attrgetter("clips", "layout", "settings", "presets", "symbols", "flow.parts", "assets")


def _drawing(
    stage: Stage, seed: int, clip: str, at: Spot | None, name: str, *given: tuple[str, Argument]
) -> Drawing:
    return Drawing(Run(stage, clip, dict(given), at, seed=seed), name)


class Stagecraft:
    def __init__(self, project: Project, orientation: Orientation, seed: int) -> None:
        self.stage, self.seed = Stage.of(project, orientation), seed
        self.drawing = lru_cache(_KEPT_DRAWINGS)(partial(_drawing, self.stage, seed))
        self.layouts = 0
        self._kept: dict[object, Any] = {}

    def kept(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        found: T = self._kept[key]
        return found


_latest: list[Stagecraft] = []


def stagecraft_of(project: Project, orientation: Orientation, seed: int) -> Stagecraft:
    """The last layout's, if all that is drawn is the same."""
    craft = next(iter(_latest), None)
    if not (
        craft
        and (craft.stage.orientation, craft.seed) == (orientation, seed)
        and craft.layouts < _MOST_LAYOUTS
        and _DRAWN_FROM(craft.stage.project) == _DRAWN_FROM(project)
    ):
        _latest[:] = [craft := Stagecraft(project, orientation, seed)]
    craft.layouts += 1
    return craft
