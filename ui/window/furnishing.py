"""Builds all that a window has around its stage."""

from PySide6.QtCore import Qt

from ui.commands import Actions
from ui.dialogs import show_error
from ui.live.link import LiveLink
from ui.live.sign import LiveSign
from ui.panels.flow.routine_offer import RoutineOffer
from ui.stage.panel import StagePanel
from ui.window.animate_workspace import AnimateWorkspace
from ui.window.arrangement import Arrangement
from ui.window.command_table import command_table
from ui.window.drops import WindowDrops
from ui.window.keyboard import FocusRing
from ui.window.main_window import MainWindow
from ui.window.play_bar import PlayBar
from ui.window.recent import RecentMenu
from ui.window.record_workspace import RecordWorkspace
from ui.window.review_workspace import ReviewWorkspace
from ui.window.safeguards import Safeguards
from ui.window.status_bar import StatusBar
from ui.window.transport_bar import TransportBar
from ui.window.warming_up import read_media, warm_up
from ui.window.welcome import Welcome
from ui.window.workspaces import Workspaces


def furnish(window: MainWindow) -> None:
    bench, document = window.bench, window.bench.document
    window.live = LiveLink(bench)
    window.commands = Actions(window, command_table(window, bench), bench.tasks)
    window.play_bar = PlayBar(bench, window.commands)
    window.addToolBar(window.play_bar.bar)
    window.status = StatusBar(bench)
    window.status.addPermanentWidget(LiveSign(window.live, window.commands["live_link"].trigger))
    window.setStatusBar(window.status)
    window.transport_bar = TransportBar(bench, window.commands)
    window.addToolBar(Qt.ToolBarArea.BottomToolBarArea, window.transport_bar.bar)
    for bar in (window.menuBar(), window.play_bar.bar, window.transport_bar.bar, window.status):
        bar.show()  # In a window that is on screen, Qt would do this only after the docks are arranged.
    window.workspaces = Workspaces(window, bench, StagePanel(bench, window.stage, window.commands))
    window.docks = window.workspaces.docks
    AnimateWorkspace(window)  # First, so that the others find the round back on the stage.
    window.review = ReviewWorkspace(window)
    RecordWorkspace(window)
    RoutineOffer(bench, window.stage)
    window.recent = RecentMenu(window, bench, window.remembered)
    window.commands.menus["File"].insertMenu(window.commands["open_rounds"], window.recent)
    window.welcome = Welcome(window)
    window.arrangement = Arrangement(window)
    FocusRing(window)
    window.stage.setFocus()
    window.workspaces.built.connect(WindowDrops(window, bench).cover)
    window.safeguards = Safeguards(window, bench)

    for signal in (bench.transport.state_changed, bench.programme.changed, document.history.indexChanged):
        signal.connect(window.commands.refresh)
    bench.tasks.failed.connect(lambda message: show_error(window, message))
    document.opened.connect(lambda: bench.tasks.start(read_media(window)))
    window.warming_up = bench.tasks.start(warm_up(window))
