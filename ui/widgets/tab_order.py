"""Tab goes through controls in the order of their making, which for rows made later is no order at all."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QDialog, QWidget


def order_tabs_as_laid_out(root: QWidget) -> None:
    for first, second in pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


class OrderlyDialog(QDialog):
    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs_as_laid_out(self)
        return super().focusNextPrevChild(forwards)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = [each for each in widget.children() if isinstance(each, QWidget)]
    for child in _as_read([each for each in children if each.isVisible() and not each.isWindow()]):
        yield from _stops(child)


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """Cut into lines where there is a gap right across, or else into columns, and so on within each."""
    for start, end in ((QRect.top, QRect.bottom), (QRect.left, QRect.right)):
        groups: list[list[QWidget]] = []
        reach = 0
        for widget in sorted(widgets, key=lambda each: start(each.geometry())):
            box = widget.geometry()
            if not groups or start(box) > reach:
                groups.append([])
                reach = end(box)
            groups[-1].append(widget)
            reach = max(reach, end(box))
        if len(groups) > 1:
            return [widget for group in groups for widget in _as_read(group)]
    return widgets
