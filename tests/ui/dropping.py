"""Drops files as a file manager does."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication


def drop(widget, *paths, at=None):
    """On `widget`, or the nearest of its parents that takes drops. Gives the action that was taken."""
    at = at or widget.rect().center()
    while not widget.acceptDrops():
        at, widget = widget.mapToParent(at), widget.parentWidget()
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    rest = actions, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    events = QDragEnterEvent(at, *rest), QDragMoveEvent(at, *rest), QDropEvent(QPointF(at), *rest)
    for event in events:
        QApplication.sendEvent(widget, event)
        assert event.isAccepted()
    return events[-1].dropAction()
