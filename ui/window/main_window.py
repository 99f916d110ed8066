"""The studio's window."""

import asyncio
from importlib import import_module

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from studio.particles.precompiling import is_compiling, warm_up
from ui.commands import Actions
from ui.dialogs import show_error
from ui.document import Document
from ui.lazy import Lazy, make_qt_classes
from ui.live.link import LiveLink
from ui.live.sign import LiveSign
from ui.panels.flow.routine_offer import RoutineOffer
from ui.smoothness import favour_the_window, keep_what_is_loaded
from ui.stage.panel import StagePanel
from ui.stage.view import StageView
from ui.window.animate_workspace import AnimateWorkspace
from ui.window.arrangement import Arrangement
from ui.window.command_table import command_table
from ui.window.drops import WindowDrops
from ui.window.frame import Frame
from ui.window.keyboard import FocusRing, passing_over
from ui.window.play_bar import PlayBar
from ui.window.project_files import has_work_at_stake, may_leave
from ui.window.recent import RecentMenu
from ui.window.record_workspace import RecordWorkspace
from ui.window.remembered import Remembered
from ui.window.review_workspace import ReviewWorkspace
from ui.window.safeguards import Safeguards
from ui.window.status_bar import StatusBar
from ui.window.transport_bar import TransportBar
from ui.window.welcome import Welcome
from ui.window.workspaces import Workspaces
from ui.workbench import Workbench

ROOMY_SIZE = QSize(1600, 940)
_COMPILING = "Compiling the particle renderer, which happens only once. Coins will follow."


class MainWindow(Frame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        favour_the_window()
        self.docks = {}
        self.resize(self.screen().availableSize().boundedTo(ROOMY_SIZE))
        self.bench = bench = Workbench(document)
        self.live = LiveLink(bench)
        self.commands = Actions(self, command_table(self, bench), bench.tasks)
        self.stage = StageView(bench)
        self.play_bar = PlayBar(bench, self.commands)
        self.addToolBar(self.play_bar.bar)
        self.status = StatusBar(bench)
        self.status.addPermanentWidget(LiveSign(self.live, self.commands["live_link"].trigger))
        self.setStatusBar(self.status)
        self.transport_bar = TransportBar(bench, self.commands)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.transport_bar.bar)
        self.workspaces = Workspaces(self, bench, StagePanel(bench, self.stage, self.commands))
        self.docks = self.workspaces.docks
        AnimateWorkspace(self)  # First, so that the others find the round back on the stage.
        self.review = ReviewWorkspace(self)
        RecordWorkspace(self)
        RoutineOffer(bench, self.stage)
        self.remembered = Remembered()
        self.recent = RecentMenu(self, bench, self.remembered)
        self.commands.menus["File"].insertMenu(self.commands["open_rounds"], self.recent)
        self.welcome = Welcome(self)
        self.arrangement = Arrangement(self)
        FocusRing(self)
        self.stage.setFocus()
        self.workspaces.built.connect(WindowDrops(self, bench).cover)
        self.safeguards = Safeguards(self, bench)

        self._may_close = False
        for signal in (bench.transport.state_changed, bench.programme.changed, document.history.indexChanged):
            signal.connect(self.commands.refresh)
        for signal in (document.changed, document.saved):
            signal.connect(self._show_title)
        bench.transport.edited.connect(self._paint_stage)
        bench.tasks.failed.connect(lambda message: show_error(self, message))
        document.opened.connect(lambda: bench.tasks.start(self._read_media()))
        self._show_title()
        self.warming_up = bench.tasks.start(self._warm_up())

    def show_fitted(self) -> None:
        """On a small screen the window's frame would push its status bar out of sight."""
        self.welcome.greet()
        if self.arrangement.restore() or self.size() == ROOMY_SIZE:
            self.show()
        else:
            self.showMaximized()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        with passing_over(self.docks.values()):
            return super().focusNextPrevChild(forwards)

    def createPopupMenu(self) -> None:  # type: ignore[override]
        """Qt's own menu could hide the toolbar and the transport, with no way back."""

    def closeEvent(self, event: QCloseEvent) -> None:
        if field := self.focusWidget():
            field.clearFocus()
        if self._may_close or not has_work_at_stake(self.bench):
            self.bench.close()
            self.closed.emit()
        else:
            event.ignore()
            self.bench.tasks.start(self._close_if_agreed())

    def close_unasked(self) -> None:
        """Unsaved edits are offered back at the next start. It asks only if they cannot be kept."""
        self._may_close = self.safeguards.autosave.leave()
        self.close()

    async def _close_if_agreed(self) -> None:
        self._may_close = await may_leave(self, self.bench)
        if self._may_close:
            self.close()

    def _paint_stage(self) -> None:
        """Now, and not once every panel has caught up."""
        self.stage.refresh()
        QApplication.sendPostedEvents(self, QEvent.Type.UpdateRequest)

    def _show_title(self) -> None:
        document = self.bench.document
        place = "sample" if document.is_sample else document.root.name
        self.setWindowTitle(f"{document.project.settings.name} ({place})[*] – Winstage")
        self.setWindowModified(document.modified)

    async def _warm_up(self) -> None:
        """Load all that is slow while the splash plays."""
        keep_what_is_loaded()
        self.bench.transport.seek(self.bench.transport.timeline.start)
        await asyncio.gather(self._read_media(), make_qt_classes())
        await self.workspaces.fill()
        self.bench.tasks.start(self.bench.art.run())
        self.bench.transport.speakers.open()
        await self._load_kernels()
        self.bench.warmed_up.set()
        self.stage.draws_particles = True
        self.stage.refresh()
        keep_what_is_loaded()
        await self.workspaces.load_the_rest()
        keep_what_is_loaded()
        self.bench.tasks.start(self.bench.problems.run())

    async def _load_kernels(self) -> None:
        notice = asyncio.get_running_loop().call_later(
            0 if is_compiling() else 3, self.status.say, _COMPILING
        )
        await asyncio.to_thread(import_module, "ui.drawing.emitter_item")
        if is_compiling():
            await self.workspaces.load_the_rest()
        while is_compiling():
            await asyncio.sleep(0.02)
        await asyncio.to_thread(warm_up)
        if self.bench.document.project.asset_keys("skeleton"):
            await asyncio.to_thread(Lazy("studio.particles.raster.layer:warm_up_meshes"))
        notice.cancel()
        if self.status.notice.text() == _COMPILING:
            self.status.say("")

    async def _read_media(self) -> None:
        document = self.bench.document
        await asyncio.to_thread(document.media.load_all)
        self.status.show_media_problems()
