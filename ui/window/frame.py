"""The window as its own parts know it. `MainWindow` builds what is declared here, and then those parts."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMainWindow

from ui.commands import Actions
from ui.live.link import LiveLink
from ui.stage.view import StageView
from ui.window.lazy_dock import LazyDock
from ui.window.play_bar import PlayBar
from ui.window.recent import RecentMenu
from ui.window.remembered import Remembered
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
    play_bar: PlayBar
    transport_bar: TransportBar
    workspaces: Workspaces
    docks: dict[str, LazyDock]
    remembered: Remembered
    recent: RecentMenu
