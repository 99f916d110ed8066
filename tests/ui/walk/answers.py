"""Deals with whatever has opened over the window. Files are only ever named inside the walk's own folder."""

import re
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
)

from tests.ui.driver import LEFT
from tests.ui.walk.controls import controls_in, press_keys


def on_top():
    dialogs = (
        each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()
    )
    return QApplication.activePopupWidget() or QApplication.activeModalWidget() or next(dialogs, None)


class Answers:
    def __init__(self, random, hand, say, folder):
        self._random, self._hand, self._say, self._folder = random, hand, say, folder
        self._numbers = count(1)

    def give(self, top):
        self._say(f"in {type(top).__name__} “{top.windowTitle()}”")
        if isinstance(top, QFileDialog):
            self._file(top)
        elif isinstance(top, QMessageBox):
            self._say(repr(top.text()[:90]))
            self._hand.work(self._random.choice(top.buttons()))
        elif isinstance(top, QMenu) and (actions := [each for each in top.actions() if _usable(each)]):
            self._item(top, self._random.choice(actions))
        elif (luck := self._random.random()) < 0.6 and (controls := controls_in(top)):
            self._hand.work(self._random.choice(controls))
        elif luck < 0.88 and (buttons := _accepting(top)):
            self._hand.work(buttons[0])
        else:
            self._say("Esc")
            press_keys(top, "Esc")

    def name_file(self, dialog, path):
        assert path.is_relative_to(self._folder)
        self._say(str(path.relative_to(self._folder)))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    def any_file(self, patterns=()):
        """Mostly of a kind that is asked for."""
        files = sorted(each for each in self._folder.glob("files/**/*") if each.is_file())
        fitting = [each for each in files if any(map(each.match, patterns))]
        return self._random.choice(fitting if fitting and self._random.random() < 0.8 else files)

    def _file(self, dialog):
        if self._random.random() < 0.4:
            self._say("cancel")
            dialog.reject()
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            name = self._random.choice(["out", "é 日本", "a.b"])
            self.name_file(dialog, self._folder / "files" / f"{name}{next(self._numbers)}")
        else:
            patterns = re.findall(r"[\w*]+\.\w+", dialog.selectedNameFilter())
            self.name_file(dialog, self.any_file(patterns))

    def _item(self, menu, action):
        self._say(action.text())
        QTest.mouseMove(menu, point := menu.actionGeometry(action).center())
        menu.setActiveAction(action)
        QTest.mouseClick(menu, LEFT, pos=point)


def _usable(action):
    return action.isEnabled() and action.isVisible() and bool(action.text())


def _accepting(dialog):
    boxes, role = dialog.findChildren(QDialogButtonBox), QDialogButtonBox.ButtonRole.AcceptRole
    return [
        each for box in boxes for each in box.buttons() if box.buttonRole(each) == role and each.isEnabled()
    ]
