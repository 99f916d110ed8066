"""A line and a paragraph of text. Each shows a value, and hands on what was typed once it is entered."""

import re

from PySide6.QtCore import SIGNAL, QObject, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTextEdit

from studio.project.prose import TODO
from ui.style import theme

_TODO = re.compile(re.escape(TODO), re.IGNORECASE)


class TextField(QLineEdit):
    edited = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, minimumWidth=40)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        self._stored = ""
        self.editingFinished.connect(self._keep)

    def show_text(self, text: str) -> None:
        """What someone is typing stays."""
        self._stored = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)  # Or a long text would show only its end.

    def _keep(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.clearFocus()
            self.edited.emit(self.text())
            self.show_text(self._stored)  # The edit may have changed nothing.


class _TodoHighlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        marked = QTextCharFormat()
        marked.setBackground(QColor(theme.ACCENT))
        marked.setForeground(QColor(theme.GROUND))
        for match in _TODO.finditer(text):
            # Qt counts UTF-16 units, of which an emoji takes two.
            self.setFormat(len(text[: match.start()].encode("utf-16-le")) // 2, len(TODO), marked)


class TypedText(QTextEdit):
    """A paragraph as tall as its text. Enter or leaving keeps what was typed, and Esc drops it."""

    edited = Signal(str)
    left = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(objectName="typed", accessibleName=name, placeholderText=placeholder)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(3)
        # By its name, since PySide never frees an object of Qt's own whose signal is reached as an attribute.
        QObject.connect(self.document().documentLayout(), SIGNAL("documentSizeChanged(QSizeF)"), self._fit)
        self._highlighter = _TodoHighlighter(self.document())
        # Left to its timer, the first highlighting would pass for typing, and blank the stored text.
        self._highlighter.rehighlight()
        self.document().setModified(False)
        self._stored = ""
        self.setFixedHeight(23)

    def show_text(self, text: str) -> None:
        """What someone is typing stays."""
        self._stored = text
        if not self.document().isModified() and text != self.toPlainText():
            self.setPlainText(text)

    def keep(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.edited.emit(self.toPlainText())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setPlainText(self._stored)
            self.clearFocus()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.keep()
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.keep()
            self.left.emit()

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(round(size.height()) + 2 * self.frameWidth())
