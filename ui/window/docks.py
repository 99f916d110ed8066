"""Which panels there are, and where they start."""

from typing import NamedTuple

from PySide6.QtCore import Qt

from ui.lazy import Lazy

LEFT, RIGHT, BOTTOM = (
    Qt.DockWidgetArea.LeftDockWidgetArea,
    Qt.DockWidgetArea.RightDockWidgetArea,
    Qt.DockWidgetArea.BottomDockWidgetArea,
)
WIDTHS = {LEFT: 230, RIGHT: 350}
WORKSPACES = TUNE, REVIEW, RECORD, ANIMATE, BUILD = ("Tune", "Review", "Record", "Animate", "Build")
WIDER = {BUILD: {LEFT: 400}}
WORKSPACE_KEYS = {TUNE: "F5", REVIEW: "F6", RECORD: "F7", ANIMATE: "F8", BUILD: "F10"}
WORKSPACE_TIPS = {
    TUNE: "Particles, art, sounds and timing",
    REVIEW: "Watch captures, leave notes and approve",
    RECORD: "Play by hand, and test the game",
    ANIMATE: "Edit the clips: popups, symbols and all else that moves",
    BUILD: "The flow: what is presented when",
}
BOTTOM_SHARES = dict.fromkeys(WORKSPACES, 0.23) | {ANIMATE: 0.3}
"""Of the window's height."""


class Dock(NamedTuple):
    title: str
    area: Qt.DockWidgetArea
    make: Lazy
    workspaces: tuple[str, ...] = (TUNE,)


DOCKS = (
    Dock("Layers", LEFT, Lazy("ui.panels.layers:LayersPanel")),
    Dock("Clips", LEFT, Lazy("ui.panels.clips.panel:ClipsPanel"), (ANIMATE,)),
    Dock("Library", LEFT, Lazy("ui.panels.clips.library:LibraryPanel"), (ANIMATE,)),
    Dock("Presets", LEFT, Lazy("ui.panels.presets.panel:PresetsPanel")),
    Dock("Assets", LEFT, Lazy("ui.panels.assets.panel:AssetsPanel"), (TUNE, ANIMATE)),
    Dock("Queue", LEFT, Lazy("ui.review.queue:QueuePanel"), (REVIEW,)),
    Dock("Controls", LEFT, Lazy("ui.record.controls:ControlsPanel"), (RECORD,)),
    Dock("Real Game", LEFT, Lazy("ui.record.real_game.panel:RealGamePanel"), (RECORD,)),
    Dock("Flowchart", LEFT, Lazy("ui.panels.flow.panel:FlowchartPanel"), (BUILD,)),
    Dock("Step", RIGHT, Lazy("ui.panels.flow.form_panels:StepPanel"), (BUILD,)),
    Dock("Scene", RIGHT, Lazy("ui.panels.flow.form_panels:ScenePanel"), (BUILD,)),
    Dock("Properties", RIGHT, Lazy("ui.panels.clips.properties:PropertiesPanel"), (ANIMATE,)),
    Dock("Emitter", RIGHT, Lazy("ui.panels.emitter.panel:EmitterPanel"), (TUNE, ANIMATE)),
    Dock("Animation", RIGHT, Lazy("ui.panels.animation.panel:AnimationPanel")),
    Dock("Settings", RIGHT, Lazy("ui.panels.settings.panel:SettingsPanel"), (TUNE, BUILD)),
    Dock("Log", RIGHT, Lazy("ui.record.log_panel:LogPanel"), (RECORD,)),
    Dock("Rounds", RIGHT, Lazy("ui.panels.rounds.panel:RoundsPanel"), (TUNE, RECORD, BUILD)),
    Dock("Audit", RIGHT, Lazy("ui.record.audit.panel:AuditPanel"), (RECORD,)),
    Dock("Compare", RIGHT, Lazy("ui.record.compare.panel:ComparePanel"), (RECORD,)),
    Dock("Notes", RIGHT, Lazy("ui.review.notes:NotesPanel"), (REVIEW,)),
    Dock("Details", RIGHT, Lazy("ui.review.details:DetailsPanel"), (REVIEW,)),
    Dock("Keys", BOTTOM, Lazy("ui.panels.keys.panel:KeysPanel"), (ANIMATE,)),
    Dock("Timeline", BOTTOM, Lazy("ui.panels.timeline.panel:TimelinePanel"), (TUNE, RECORD, ANIMATE, BUILD)),
    Dock("Timing", BOTTOM, Lazy("ui.panels.timing.panel:TimingPanel")),
    Dock("Flow", BOTTOM, Lazy("ui.panels.flow_map.panel:FlowPanel"), (TUNE, RECORD, BUILD)),
    Dock("Flashes", BOTTOM, Lazy("ui.record.flashes.panel:FlashesPanel"), (RECORD,)),
    Dock("Symbols", BOTTOM, Lazy("ui.panels.symbols.panel:SymbolsPanel"), (ANIMATE,)),
    Dock("Problems", BOTTOM, Lazy("ui.panels.problems.panel:ProblemsPanel"), (TUNE, ANIMATE, BUILD)),
    Dock("Document", BOTTOM, Lazy("ui.panels.document.panel:DocumentPanel")),
)
"""The docks of one area are its tabs, with the first in front. Each panel is built when first seen."""

CENTRES: dict[str, Lazy] = {REVIEW: Lazy("ui.review.centre:ReviewCentre")}
"""What a workspace has in place of the stage."""
