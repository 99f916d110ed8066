"""The form's text that is filled in from the project, and its choices."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from studio.project.prose import TODO
from ui.style import theme
from ui.widgets.chooser import Chooser


class FilledText(QLabel):
    def __init__(self, name: str, source: str) -> None:
        super().__init__(objectName="filled", accessibleName=name, toolTip=f"Filled in from {source}.")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(1)  # A long link is cut off, and does not widen the dock.

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


class Choice(Chooser):
    """One that is as narrow as the form needs, and marks a choice that is still to be made."""

    def __init__(self, name: str, about: str = "") -> None:
        super().__init__(name)
        self.setToolTip(about)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, texts: Sequence[str], chosen: str) -> None:
        super().offer([*dict.fromkeys([*texts, chosen])], chosen)
        look = f"QComboBox {{ color: {theme.ACCENT}; }}" if chosen == TODO else ""
        if look != self.styleSheet():  # Setting even the same one polishes the box and its list again.
            self.setStyleSheet(look)
