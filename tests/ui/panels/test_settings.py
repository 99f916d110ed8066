from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox


def test_the_wheel_edits_nothing_that_passes_under_it(open_studio):
    studio = open_studio("slot")
    boxes = studio.show_panel("Settings").findChildren(QComboBox)
    buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    for box in boxes:
        QApplication.sendEvent(box, QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *buttons))
    assert boxes
    assert not studio.document.modified
