"""The player and the producer's and the tester's dialogs, as someone with a keyboard meets them."""

from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QWidget

from studio.references import review
from tests.referencing import captured, recipe_of
from tests.ui.review.reviewing import WIN, go_to, shown, wait_for_picture
from tests.ui.window.test_access import controls, faults_on_show, name_of
from ui.review.decision_dialog import DecisionDialog


def open_two_versions(studio):
    root = studio.document.root
    for _ in range(2):
        captured(root, studio.project, recipe_of(studio.project, last_ms=300))
    review.add_note(root, WIN, "Ann", "Late")
    go_to(studio, "Review")
    studio.click(shown(studio, WIN))
    wait_for_picture(studio, 2)


def dialog_faults(studio, dialog):
    dialog.activateWindow()
    studio.wait_until(dialog.isActiveWindow)
    own = [each for each in controls(studio.window) if dialog.isAncestorOf(each) and each.isEnabled()]
    reached = []
    while (widget := QApplication.focusWidget()) not in reached:
        reached.append(widget)
        QTest.keyClick(widget, Qt.Key.Key_Tab)
    yield from (f"{each} has no name" for each in reached if not name_of(each))
    yield from (f"Tab misses {name_of(each)}" for each in own if each not in reached and name_of(each))
    heights = [each.mapTo(dialog, QPoint()).y() for each in reached]
    if (
        sum(later < earlier - 8 for earlier, later in zip(heights, [*heights[1:], heights[0]], strict=True))
        > 1
    ):
        yield f"Tab jumps about: {[name_of(each) for each in reached]}"
    titled = [each for each in dialog.findChildren(QWidget) if isinstance(each, QLabel | QAbstractButton)]
    keys = Counter(QKeySequence.mnemonic(each.text()).toString() for each in titled if each.isVisible())
    yield from (f"{key} is taken twice" for key, count in keys.items() if key and count > 1)


def test_every_control_of_the_player_and_the_dialogs_has_a_name_and_its_turn(studio):
    open_two_versions(studio)
    studio.focus()
    faults = [f"{each} {name_of(each)!r} {fault}" for fault, each in faults_on_show(studio.window)]
    for workspace, commands in {
        "Review": ("approve", "request_changes", "send_for_review", "checklist_scope", "flow_document"),
        "Tune": ("capture", "capture_candidate", "force"),
    }.items():
        go_to(studio, workspace)
        for command in commands:
            studio.window.commands[command].trigger()
            dialog = studio.dialog(QDialog)
            faults += [f"{command}: {fault}" for fault in dialog_faults(studio, dialog)]
            dialog.reject()
    assert not faults, "\n".join(faults)


def test_a_decision_needs_no_mouse(studio):
    open_two_versions(studio)
    studio.keys("Ctrl+Return")
    dialog = studio.dialog(DecisionDialog)
    dialog.activateWindow()
    studio.wait_until(dialog.name.hasFocus)
    QTest.keyClicks(dialog.name, "Ann")
    QTest.keyClick(dialog.name, Qt.Key.Key_Tab)
    QTest.keySequence(dialog.comment, QKeySequence("Ctrl+Return"))
    studio.wait_until(lambda: studio.bench.review.reference.status == "approved")
