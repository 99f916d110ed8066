"""A reference's standing, in its colour."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from ui.review.words import COLOURS


class Badge(QLabel):
    def __init__(self, status: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.say(status)

    def say(self, status: str) -> None:
        colour = COLOURS.get(status, COLOURS["placeholder"])
        look = f"color: {colour}; background: #30{colour[1:]}; border-radius: 3px; padding: 2px 4px;"
        self.setStyleSheet(f"{look} font-size: 10px; font-weight: bold;" if status else "")
        self.setText(status.upper())
