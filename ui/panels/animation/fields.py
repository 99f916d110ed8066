"""The form's two kinds of text: typed, and filled in from the project."""

import re

from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QLabel, QSizePolicy, QTextEdit

from studio.project.prose import TODO
from ui.style import theme
from ui.widgets.chooser import Chooser

_TODO = re.compile(re.escape(TODO), re.IGNORECASE)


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
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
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


class FilledText(QLabel):
    def __init__(self, name: str, source: str) -> None:
        super().__init__(objectName="filled", accessibleName=name, toolTip=f"Filled in from {source}.")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(1)  # A long link is cut off, and does not widen the dock.

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


class Choice(Chooser):
    """One that is as narrow as the form needs, and marks a choice that is still to be made."""

    def __init__(self, name: str, about: str = "") -> None:
        super().__init__(name)
        self.setToolTip(about)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, texts: list[str], chosen: str) -> None:
        texts = list(dict.fromkeys([*texts, chosen]))
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentText(chosen)
        look = f"QComboBox {{ color: {theme.ACCENT}; }}" if chosen == TODO else ""
        if look != self.styleSheet():  # Setting even the same one polishes the box and its list again.
            self.setStyleSheet(look)
