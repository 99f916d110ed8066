"""Which panels there are, and where they start."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ui.panels.animation.panel import AnimationPanel
from ui.panels.assets.panel import AssetsPanel
from ui.panels.document.panel import DocumentPanel
from ui.panels.emitter.panel import EmitterPanel
from ui.panels.flow_map.panel import FlowPanel
from ui.panels.layers import LayersPanel
from ui.panels.presets.panel import PresetsPanel
from ui.panels.problems.panel import ProblemsPanel
from ui.panels.rounds.panel import RoundsPanel
from ui.panels.settings import SettingsPanel
from ui.panels.timeline.panel import TimelinePanel
from ui.panels.timing.panel import TimingPanel
from ui.review.centre import ReviewCentre
from ui.review.details import DetailsPanel
from ui.review.notes import NotesPanel
from ui.review.queue import QueuePanel
from ui.widgets.panel import Panel
from ui.workbench import Workbench

LEFT, RIGHT, BOTTOM = (
    Qt.DockWidgetArea.LeftDockWidgetArea,
    Qt.DockWidgetArea.RightDockWidgetArea,
    Qt.DockWidgetArea.BottomDockWidgetArea,
)
SIZES = {LEFT: 230, RIGHT: 350, BOTTOM: 150}
WORKSPACES = TUNE, REVIEW, RECORD = ("Tune", "Review", "Record")


class Dock(NamedTuple):
    title: str
    area: Qt.DockWidgetArea
    make: Callable[[Workbench], Panel]
    workspaces: tuple[str, ...] = (TUNE,)


DOCKS = (
    Dock("Layers", LEFT, LayersPanel),
    Dock("Presets", LEFT, PresetsPanel),
    Dock("Assets", LEFT, AssetsPanel),
    Dock("Queue", LEFT, QueuePanel, (REVIEW,)),
    Dock("Emitter", RIGHT, EmitterPanel),
    Dock("Animation", RIGHT, AnimationPanel),
    Dock("Settings", RIGHT, SettingsPanel),
    Dock("Rounds", RIGHT, RoundsPanel, (TUNE, RECORD)),
    Dock("Notes", RIGHT, NotesPanel, (REVIEW,)),
    Dock("Details", RIGHT, DetailsPanel, (REVIEW,)),
    Dock("Timeline", BOTTOM, TimelinePanel, (TUNE, RECORD)),
    Dock("Timing", BOTTOM, TimingPanel),
    Dock("Flow", BOTTOM, FlowPanel, (TUNE, RECORD)),
    Dock("Problems", BOTTOM, ProblemsPanel),
    Dock("Document", BOTTOM, DocumentPanel),
)
"""The docks of one area are its tabs, with the first in front."""

CENTRES: dict[str, Callable[[Workbench], QWidget]] = {REVIEW: ReviewCentre}
"""What a workspace has in place of the stage."""
