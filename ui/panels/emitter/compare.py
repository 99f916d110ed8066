"""Hold a key or a button to see the saved presets on the stage. The document never knows."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QToolButton

from studio.flow.build import build_timeline
from ui.style.theme import icon
from ui.workbench import Workbench

KEY = "\\"
KEYS = {"Hold to see the saved version": KEY}


class CompareButton(QToolButton):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.setObjectName("chip")
        self.setAccessibleName("Show the saved preset")
        self.setText(f"Hold  {KEY}  for saved")
        self.setIcon(icon("mdi6.compare"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setToolTip("Hold this button, or the backslash key, to see the preset as it was last saved")
        self.pressed.connect(self._show_saved)
        self.released.connect(self._show_edit)
        shortcut = QShortcut(QKeySequence(KEY), self)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(self._hold)
        bench.transport.timeline_changed.connect(self._follow_timeline)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        released = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyRelease
            and not event.isAutoRepeat()
        )
        if released or event.type() == QEvent.Type.WindowDeactivate:
            self._watch_keys(False)
            self._show_edit()
        return False

    def _hold(self) -> None:
        self._watch_keys(True)
        self._show_saved()

    def _watch_keys(self, held: bool) -> None:
        """A shortcut reports no release. Filtering every event is slow, so it lasts only while held."""
        self.setDown(held)
        if application := QApplication.instance():
            (application.installEventFilter if held else application.removeEventFilter)(self)

    def _follow_timeline(self) -> None:
        if self._bench.compared:
            self._show_saved()

    def _show_saved(self) -> None:
        timeline, saved = self._bench.transport.timeline, self._bench.document.saved_project
        project = timeline.project
        presets = {name: saved.presets.get(name, preset) for name, preset in project.presets.items()}
        for layer, name in project.emitters().items():
            if layer in saved.emitters():  # It may have been given another preset since.
                presets[name] = saved.presets[saved.emitters()[layer]]
        self._bench.compared = build_timeline(replace(project, presets=presets), timeline.take)
        self._bench.notice.emit(
            "Nothing differs from the saved preset."
            if presets == project.presets
            else "Showing the saved preset."
        )
        self._bench.transport.moved.emit()

    def _show_edit(self) -> None:
        self._bench.compared = None
        self._bench.notice.emit("Showing your edit.")
        self._bench.transport.moved.emit()
