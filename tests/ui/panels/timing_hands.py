"""The mouse in the timing table."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT
from ui.panels.timing.table import Column


def click_cell(panel, phase, key=None, column=Column.NAME):
    table = panel.table
    table.scrollToItem(item := table.item_for(phase, key))
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.indexFromItem(item, column)).center())
    return item


def pick(*titles):
    """Click through the menu that is open."""
    for title in titles:
        menu = QApplication.activePopupWidget()
        (action,) = [each for each in menu.actions() if each.text() == title]
        menu.setActiveAction(action)
        if QApplication.activePopupWidget() is menu:  # A submenu opens as it becomes active.
            QTest.keyClick(menu, Qt.Key.Key_Return)


def add(studio, *titles):
    studio.click("Add a row")
    pick(*titles)
    return studio.bench.selection.cue
