"""Ties the Animate workspace into the window."""

from PySide6.QtCore import QObject

from ui.window.docks import ANIMATE
from ui.window.frame import Frame


class AnimateWorkspace(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        workspaces, editing = window.workspaces, window.bench.clip_editing
        workspaces.changed.connect(lambda: editing.set_active(workspaces.current == ANIMATE))
        editing.wanted.connect(lambda: workspaces.show(ANIMATE))
        editing.changed.connect(window.commands.refresh)
        window.docks["Clips"].built.connect(lambda panel: panel.take_commands(window.commands))
        window.docks["Clips"].built.connect(lambda panel: window.stage.addActions(panel.layer_actions))
