"""The mouse in the Presets panel."""

from PySide6.QtTest import QTest

from tests.ui.driver import LEFT


def middle_of(panel, key):
    item = panel.gallery.item_of(key)
    panel.gallery.scrollToItem(item)
    return panel.gallery.visualItemRect(item).center()


def click(panel, key):
    QTest.mouseClick(panel.gallery.viewport(), LEFT, pos=middle_of(panel, key))


def double_click(panel, key):
    click(panel, key)
    QTest.mouseDClick(panel.gallery.viewport(), LEFT, pos=middle_of(panel, key))
