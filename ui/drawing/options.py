"""Ways of looking at the stage. They are no part of the project, and no capture sees them."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from ui.drawing.grounds import Ground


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


class StageOptions(QObject):
    changed = Signal()
    zoom_asked = Signal(float)
    fit_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown = Shown()
        self.last_emitter: str | None = None

    def show(self, **changes: Any) -> None:
        self.shown = replace(self.shown, **changes)
        self.changed.emit()
