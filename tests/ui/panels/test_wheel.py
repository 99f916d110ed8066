from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QScrollArea, QSlider

from tests.ui.review.reviewing import go_to, shown
from ui.panels.timing.cue_fields import CueFields

HELD = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False


def takes_the_wheel(box):
    turn = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *HELD)
    box.wheelEvent(turn)
    return turn.isAccepted()


def test_the_wheel_edits_nothing_that_passes_under_it(open_studio):
    studio = open_studio("slot")
    for title in ("Settings", "Animation", "Timing"):
        panel = studio.show_panel(title)
    row = next(row for row in studio.project.timing.cues if row.subject == "emitter")
    details = CueFields(panel.bench, row)
    go_to(studio, "Record")
    shown(studio, "Answer delay")
    go_to(studio, "Review")
    holders = [*studio.window.findChildren(QScrollArea), details, studio.show_panel("Details")]
    kinds = QComboBox, QAbstractSpinBox, QSlider
    boxes = {box for holder in holders for kind in kinds for box in holder.findChildren(kind)}
    assert {"Type", "Answer delay"} <= {box.accessibleName() for box in boxes}
    assert not [box.accessibleName() for box in boxes if takes_the_wheel(box)]
    assert not studio.document.modified
