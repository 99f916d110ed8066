"""Works the real window as a user does: by mouse and keyboard."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QTabBar, QWidget

from studio.base.time import MS

LEFT = Qt.MouseButton.LeftButton
PATIENCE_MS = 40_000


def pixels_of(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def descendants(parent, kind=QWidget):
    """`findChildren` would make `parent` keep the wrappers of Qt's own objects, long after they are gone."""
    for child in parent.findChildren(kind, options=Qt.FindChildOption.FindDirectChildrenOnly):
        yield child
        yield from descendants(child, kind)


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.bench = window.bench
        self.document, self.transport = window.bench.document, window.bench.transport

    @property
    def project(self):
        return self.document.project

    @property
    def timeline(self):
        return self.transport.timeline

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def focus(self):
        self.window.activateWindow()
        self.wait_until(self.window.isActiveWindow)

    def keys(self, *shortcuts):
        self.focus()
        for shortcut in shortcuts:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(shortcut))

    def named(self, name, within=None):
        """The one visible widget with this accessible name."""
        QApplication.processEvents()
        widgets = descendants(within or self.window)
        (found,) = [each for each in widgets if each.accessibleName() == name and each.isVisible()]
        return found

    def show_panel(self, title):
        for tabs in self.window.findChildren(QTabBar):
            for index in range(tabs.count()):
                if tabs.isVisible() and tabs.tabText(index) == title:
                    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
        QApplication.processEvents()
        return self.window.docks[title].widget()

    def turn_to(self, page):
        """One of the Settings panel's."""
        self.show_panel("Settings")
        tabs = self.named("Settings page")
        index = [tabs.tabText(each) for each in range(tabs.count())].index(page)
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())

    def click(self, widget):
        QTest.mouseClick(self.named(widget) if isinstance(widget, str) else widget, LEFT)

    def type_into(self, name, text):
        self.focus()
        field = self.named(name)
        QTest.mouseClick(field, LEFT)
        QTest.keySequence(field, QKeySequence("Ctrl+A"))
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def drag(self, widget, across, down=0, start=None, release=True):
        start = start or widget.rect().center()
        QTest.mousePress(widget, LEFT, pos=start)
        for part in (0.5, 1):
            QTest.mouseMove(widget, start + QPoint(round(across * part), round(down * part)))
        if release:
            QTest.mouseRelease(widget, LEFT, pos=start + QPoint(across, down))

    def choose(self, name, text):
        box = self.named(name)
        self.click(box)
        view = box.view()
        view.setCurrentIndex(view.model().index(box.findText(text), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        assert box.currentText() == text

    def click_stage(self, x, y):
        stage = self.window.stage
        QTest.mouseClick(stage.viewport(), LEFT, pos=stage.mapFromScene(QPointF(x, y)))

    def dialog(self, kind):
        """Wait for a dialog of this class to open."""
        self.wait_until(lambda: any(each.isVisible() for each in self.window.findChildren(kind)))
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    def give_path(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    def reply(self, button):
        """Press a message box's button, by its standard name, and return what the box said."""
        box = self.dialog(QMessageBox)
        text = box.text()
        self.click(box.button(getattr(QMessageBox.StandardButton, button)))
        return text

    def save(self):
        with self.qtbot.waitSignal(self.document.saved, timeout=PATIENCE_MS):
            self.window.commands["save"].trigger()

    def pause_at(self, phase, ms=0):
        self.transport.pause()
        self.transport.seek(self.timeline.find_phase(phase).start + round(ms * MS))

    def wait_for_phase(self, path):
        self.wait_until(lambda: self.timeline.phase_at(self.transport.time).path == path)

    def stage_pixels(self):
        """What the stage's view paints, as `[row][column][R, G, B]`."""
        return pixels_of(self.window.stage.viewport())
