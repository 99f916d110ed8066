"""A box for code, with line numbers, in which lines can be marked."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QPainter, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from ui.style.theme import DIM_TEXT, ERROR, GROUND

_GUTTER_PX = 40


class CodeBox(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self.setStyleSheet(f"QPlainTextEdit {{ background: {GROUND}; border: none; }}")
        font.setPixelSize(12)
        self.setFont(font)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setViewportMargins(_GUTTER_PX, 0, 0, 0)
        self.marked: Collection[int] = ()
        self._gutter = QWidget(self)
        self._gutter.resize(_GUTTER_PX, self.screen().virtualSize().height())
        self._gutter.installEventFilter(self)
        self.updateRequest.connect(lambda *_: self._gutter.update())

    def mark(self, lines: Collection[int]) -> None:
        """Lines count from 1."""
        self.marked, wash, selections = lines, QColor(ERROR), []
        wash.setAlpha(45)
        for line in lines:
            selections.append(selection := QTextEdit.ExtraSelection())
            selection.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            selection.format.setBackground(wash)
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections(selections)

    def show_line(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(line - 1)))
        self.centerCursor()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Paint or watched is not self._gutter:
            return super().eventFilter(watched, event)
        with QPainter(self._gutter) as painter:
            painter.setFont(self.font())
            painter.setClipRect(0, 0, _GUTTER_PX, self.viewport().height())
            block = self.firstVisibleBlock()
            while block.isValid():
                box = self.blockBoundingGeometry(block).translated(self.contentOffset())
                if box.top() > self.height():
                    break
                line = block.blockNumber() + 1
                painter.setPen(QColor(ERROR if line in self.marked else DIM_TEXT))
                place = QRectF(0, box.top(), _GUTTER_PX - 6, box.height())
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(line))
                block = block.next()
        return True
