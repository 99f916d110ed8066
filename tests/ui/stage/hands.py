"""Working the stage by its own coordinates."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QToolButton

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease


def on_screen(studio, x, y):
    return studio.window.stage.viewportTransform().map(QPointF(x, y))


def mouse(studio, kind, position, button=LEFT, keys=PLAIN):
    """QTest rounds to whole pixels of the screen, which are not whole pixels of the stage."""
    viewport = studio.window.stage.viewport()
    changed, held = NONE if kind == MOVE else button, NONE if kind == RELEASE else button
    QApplication.sendEvent(
        viewport, QMouseEvent(kind, position, viewport.mapToGlobal(position), changed, held, keys)
    )


def drag(studio, start, by, keys=PLAIN, release=True):
    studio.focus()
    studio.window.stage.setFocus()
    points = [on_screen(studio, start[0] + by[0] * part, start[1] + by[1] * part) for part in (0, 0.5, 1)]
    for kind, point in zip((PRESS, MOVE, MOVE), points, strict=True):
        mouse(studio, kind, point, keys=keys)
    if release:
        mouse(studio, RELEASE, points[-1], keys=keys)


def press_button(studio, command):
    action = studio.window.commands[command]
    QApplication.processEvents()
    (button,) = [each for each in studio.window.findChildren(QToolButton) if each.defaultAction() is action]
    assert button.isVisible()
    studio.click(button)


def colour_at(studio, x, y):
    point = on_screen(studio, x, y).toPoint()
    return studio.stage_pixels()[point.y(), point.x()].tolist()


def layers_drawn(studio):
    return {node.layer for node in studio.window.stage.renderer.scene.nodes}
