"""A mode's plots: how long its rounds last, and how often each thing is seen."""

from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QWidget,
)

from studio.audit import words
from studio.audit.report import Bar, Report
from studio.base.plurals import counted
from studio.play.contents import Content
from ui.panels.rounds.controls import in_a_row
from ui.style.theme import ACCENT, CONTROL, DIM_TEXT, EMITTER, PHASE, TEXT
from ui.widgets.pieces import stack, text

_ROW_PX, _HEADING_PX, _MARGIN_PX = 20, 28, 8


class Line(NamedTuple):
    """A bar, or without one a heading."""

    title: str
    figure: str = ""
    bar: Bar | None = None
    length: float = 0
    content: Content | None = None


class PlotsPage(QWidget):
    play_wanted: "Signal[Any]" = Signal(object, str)
    list_wanted: "Signal[Any]" = Signal(object, str)
    """The rounds with this content, of this mode."""

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self.lines: list[Line] = []
        self._modes = QComboBox(accessibleName="Plotted mode")
        self._modes.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._modes.setMinimumContentsLength(8)
        self._about = text(style="hint")
        self.view = QListWidget(accessibleName="Plots", mouseTracking=True)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setItemDelegate(_Bars(self))
        self._list = QToolButton(text="List Them", objectName="chip", accessibleName="List them in Rounds")
        self._list.setToolTip("Find all such rounds in the round browser")
        self._chosen = text(style="hint")
        top, bottom = in_a_row(self._modes, self._about), in_a_row(self._chosen, self._list)
        stack(self, top, self.view, bottom, margin=0, spacing=0).setContentsMargins(0, 4, 0, 2)
        self._modes.activated.connect(self._plot)
        self.view.currentRowChanged.connect(self._describe)
        for signal in (self.view.itemClicked, self.view.itemActivated):
            signal.connect(self._play)
        self._list.clicked.connect(
            lambda: self.list_wanted.emit(self._line.content, self._modes.currentText())
        )

    @property
    def _line(self) -> Line:
        return self.lines[self.view.currentRow()] if self.view.currentRow() >= 0 else Line("")

    def show_report(self, report: Report) -> None:
        self._report, before = report, self._modes.currentText()
        self._modes.clear()
        self._modes.addItems([mode.name for mode in report.modes])
        self._modes.setCurrentText(before)
        self._modes.setVisible(len(report.modes) > 1)
        self._plot()

    def _plot(self) -> None:
        self.view.clear()
        self.lines = []
        self._about.setText("No round plays.")
        if self._report and self._report.modes:
            mode, project = self._report.modes[self._modes.currentIndex()], self._report.terms.project
            self._about.setText(words.mode_summary(mode))
            self.lines.append(Line("Length", words.length_summary(mode)))
            for bar in mode.lengths:
                length = words.bar_length(bar, mode.lengths, False)
                self.lines.append(Line(bar.title, words.share_words(bar), bar, length))
            every = [bar for bars in mode.seen.values() for bar in bars]
            for kind, bars in mode.seen.items():
                self.lines += [Line(words.PLOT_TITLES[kind], "on a logarithmic scale")] * bool(bars)
                for bar in bars:
                    figure, length = words.how_often(bar, project), words.bar_length(bar, every, True)
                    self.lines.append(Line(bar.title, figure, bar, length, (kind, bar.name)))
        for line in self.lines:
            self.view.addItem(item := QListWidgetItem(f"{line.title}, {line.figure}".strip(", ")))
            item.setToolTip(f"<qt>{escape(item.text())}</qt>")
            if not (line.bar and line.bar.example):
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self._describe()

    def _describe(self) -> None:
        bar, content = self._line.bar, self._line.content
        said = f"{counted(bar.count_of_rounds, 'round')} in the file." if bar else ""
        self._chosen.setText(said or "Click a bar to play its shortest round.")
        self._list.setEnabled(content is not None)

    def _play(self) -> None:
        if (bar := self._line.bar) and bar.example:
            is_phase = self._line.content == ("phase", bar.name)
            self.play_wanted.emit(bar.example, bar.name if is_phase else "")


class _Bars(QStyledItemDelegate):
    def __init__(self, page: PlotsPage) -> None:
        super().__init__(page)
        self._page = page

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, _ROW_PX if self._page.lines[index.row()].bar or not index.row() else _HEADING_PX)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        line, flag = self._page.lines[index.row()], Qt.AlignmentFlag
        box = QRectF(option.rect).adjusted(_MARGIN_PX, 1, -_MARGIN_PX, -1)
        box.setTop(box.bottom() - _ROW_PX + 2)
        is_playable = bool(line.bar and line.bar.example)
        painter.save()
        if is_playable and option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, QColor(CONTROL))
        if line.length:
            filled = QRectF(box.left(), box.top(), max(box.width() * line.length, 2), box.height())
            painter.fillRect(filled, QColor(PHASE if line.content else EMITTER))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(ACCENT))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        inset = 4 if line.bar else 0
        box.adjust(inset, 0, -inset, 0)
        painter.setPen(QColor(TEXT if is_playable else DIM_TEXT))
        metrics = painter.fontMetrics()
        figure = metrics.elidedText(line.figure, Qt.TextElideMode.ElideRight, int(box.width()) - 50)
        painter.drawText(box, flag.AlignRight | flag.AlignVCenter, figure)
        room = int(box.width()) - metrics.horizontalAdvance(figure) - 6
        if not line.bar:
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor(TEXT))
        painter.drawText(
            box, flag.AlignVCenter, metrics.elidedText(line.title, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()
