"""The window as its own parts know it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMainWindow

if TYPE_CHECKING:
    from ui.commands import Actions
    from ui.live.link import LiveLink
    from ui.stage.view import StageView
    from ui.window.lazy_dock import LazyDock
    from ui.window.play_bar import PlayBar
    from ui.window.recent import RecentMenu
    from ui.window.remembered import Remembered
    from ui.window.status_bar import StatusBar
    from ui.window.transport_bar import TransportBar
    from ui.window.workspaces import Workspaces
    from ui.workbench import Workbench


class Frame(QMainWindow):
    closed = Signal()
    welcome_wanted = Signal()

    bench: Workbench
    live: LiveLink
    commands: Actions
    stage: StageView
    status: StatusBar
    play_bar: PlayBar
    transport_bar: TransportBar
    workspaces: Workspaces
    docks: dict[str, LazyDock]
    remembered: Remembered
    recent: RecentMenu
