"""Ways of looking at the stage. They are no part of the project, and no capture sees them."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from ui.drawing.grounds import Ground

if TYPE_CHECKING:
    from studio.flashes.hazard import Hazard


@dataclass(frozen=True)
class Shown:
    handles: bool = True
    trajectories: bool = False
    coverage: bool = False
    alone: bool = False
    ground: Ground = "dark"
    """Behind an emitter that is seen alone."""
    underlay: bool = True
    frame_time: bool = False
    cover_flashes: bool = True
    emitter_tools: bool = True
    """Whether they are offered. A tester has no use for them."""


class StageOptions(QObject):
    changed = Signal()
    zoom_asked = Signal(float)
    fit_asked = Signal()
    flashes_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown = Shown()
        self.last_emitter: str | None = None
        self.flashes: tuple[Hazard, ...] = ()
        """What has been found to flash in the round that is playing."""
        self.flash_still: tuple[str, Hazard] | None = None
        """Flashing from elsewhere, such as a video, with its title. It is shown in place of the round."""

    def show(self, **changes: Any) -> None:
        self.shown = replace(self.shown, **changes)
        self.changed.emit()

    def mark_flashes(self, flashes: "tuple[Hazard, ...]") -> None:
        if flashes != self.flashes:
            self.flashes = flashes
            self.flashes_changed.emit()

    def show_flash_still(self, still: "tuple[str, Hazard] | None") -> None:
        self.flash_still = still
        self.flashes_changed.emit()
