"""Help > About."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from ui.dialogs import Button, answer
from ui.safety.errors import versions


async def show_about(window: QWidget) -> None:
    what = "Winstage is a studio for the presentation of casino games."
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About Winstage", what, Button.Close, window)
    box.setIconPixmap(window.windowIcon().pixmap(64))
    box.setInformativeText(versions().strip().replace(", ", "\n"))
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    await answer(box)
