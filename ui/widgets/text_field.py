"""A line of text that shows a value, and hands on what was typed once it is entered."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from studio.base.errors import InputError


class TextField(QLineEdit):
    refused = Signal(str)

    def __init__(self, title: str, shown: Callable[[], str], enter: Callable[[str], object]) -> None:
        """`enter` may raise `InputError`. The field then shows the value again."""
        super().__init__(accessibleName=title)
        self._title, self._shown, self._enter = title, shown, enter
        self.editingFinished.connect(self._commit)

    def refresh(self) -> None:
        if not self.isModified():
            self.setText(self._shown())
            self.setCursorPosition(0)

    def _commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            try:
                self._enter(self.text())
            except InputError as error:
                self.refused.emit(f"{self._title}: {error}")
            self.refresh()
