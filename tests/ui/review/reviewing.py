"""The steps of a review, by mouse and keyboard."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from studio.base.time import MS
from tests.ui.driver import LEFT
from ui.review.candidate_dialog import CandidateDialog
from ui.review.decision_dialog import DecisionDialog

WIN = "VIS-HEDGE-WIN-01"
GRAVITY = ("presets", "coin_spill", "config", "gravityY")


def go_to(studio, workspace):
    tabs = studio.window.workspaces.tabs
    (index,) = [each for each in range(tabs.count()) if tabs.tabText(each) == workspace]
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())


def shown(studio, name):
    """Wait for a widget with this accessible name, and give the first."""

    def found():
        widgets = studio.window.findChildren(QWidget)
        return [each for each in widgets if each.accessibleName() == name and each.isVisible()]

    studio.wait_until(found)
    return found()[0]


def said(widget):
    QApplication.processEvents()
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def loop_the_coins(studio, from_ms=500):
    start = studio.timeline.emitters[0].start + from_ms * MS
    studio.transport.pause()
    studio.transport.set_loop(start, start + 1000 * MS)


def capture(studio, option="", size="320x180"):
    """The loop, at ten frames a second."""
    before = count_versions(studio)
    studio.keys("Ctrl+R")
    dialog = studio.dialog(CandidateDialog)
    dialog.frame_size.setCurrentText(size)
    dialog.fps.setCurrentText("10 fps")
    QTest.keyClicks(dialog.option, option)
    studio.click(dialog.go)
    studio.wait_until(lambda: count_versions(studio) > before and not studio.bench.captures.waiting)


def count_versions(studio):
    return sum(len(each.versions) for each in studio.bench.review.watch.references.values())


def wait_for_picture(studio, captures=1):
    player = studio.bench.review.player
    studio.wait_until(lambda: len(player.pictures) == captures and player.pictured_frame == player.frame)


def sign(studio, name="", comment=""):
    """Fill in the decision's dialog, and give all that it said."""
    dialog = studio.dialog(DecisionDialog)
    QTest.keyClicks(dialog.name, name)
    QTest.keyClicks(dialog.comment, comment)
    words = said(dialog)
    studio.click(dialog.go)
    return words
