"""A name that is typed where it stands."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from studio.base.accents import composed


class NameField(QLineEdit):
    """It goes when it loses the focus. Esc leaves the name as it was."""

    def __init__(self, parent: QWidget, box: QRect, name: str, take: Callable[[str], None]) -> None:
        super().__init__(name, parent)
        self.setAccessibleName("New name")
        self._name, self._take, self._parent = name, take, parent
        self.setGeometry(box)
        self.show()
        self.selectAll()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (
            Qt.Key.Key_Escape,
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
        ):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                if event.key() == Qt.Key.Key_Escape:
                    self.setText(self._name)
                self._parent.setFocus()
            return True
        if event.type() == QEvent.Type.FocusOut and not (self.isHidden() or self.hasFocus()):
            self.hide()
            self.deleteLater()
            if (typed := composed(self.text().strip())) not in ("", self._name):
                self._take(typed)
        return super().event(event)
