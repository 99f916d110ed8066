"""Before an export: what is approved, what is not, and which capture would close each gap."""

from collections.abc import Sequence
from enum import IntEnum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QWidget,
)

from studio.approval.remedies import Remedy
from studio.base.plurals import counted
from studio.handoff.readiness import Closable, Readiness
from ui.widgets.pieces import fill, stack, text


class Wish(IntEnum):
    NOTHING = QDialog.DialogCode.Rejected
    EXPORT = QDialog.DialogCode.Accepted
    DRAFT = 2
    CAPTURE = 3


class PackDialog(QDialog):
    def __init__(self, parent: QWidget, state: Readiness) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export hand-off pack")
        self.resize(720, 560)
        self.ticks: dict[QCheckBox, Remedy] = {}
        self.tabs = QTabWidget(accessibleName="What the pack would hold")
        self._add_tab("Gaps", len(state.gaps), self._gaps(state))
        approved = [_entry(text(name, "strong"), [words]) for name, words in state.approved]
        self._add_tab("Approved", len(approved), approved or [text("No capture is approved yet.", "hint")])
        left_out = [_entry(text(each.what, "strong"), [each.why, *each.changes]) for each in state.left_out]
        self._add_tab("Left out", len(left_out), left_out or [text("No capture is left out.", "hint")])

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setObjectName("plain")
        buttons.rejected.connect(self.reject)
        self.capture = self._add_button(buttons, "", Wish.CAPTURE, "The new captures wait for review")
        self.draft = self._add_button(buttons, "Export a &Draft…", Wish.DRAFT, "Today's values, marked DRAFT")
        self.export = self._add_button(buttons, "&Export…", Wish.EXPORT, "The values as they were approved")
        self.export.setEnabled(bool(state.approved or state.approved_values))
        first = self.export if self.export.isEnabled() else self.draft
        first.setObjectName("primary")
        first.setDefault(True)
        self.summary = text(_summary(state), "title")
        about = (
            "The pack gives the game team each value, such as a length, a place or a sound, as it was in an "
            "approved capture. You can export now: what no such capture shows is left out, or marked as not "
            "approved. Gaps lists what would add it."
            if self.export.isEnabled()
            else "Nothing is approved yet. A draft gives the game team today's values, marked DRAFT."
        )
        stack(self, self.summary, text(about, "hint"), self.tabs, buttons, margin=12, spacing=8)
        self._count()

    @property
    def wanted(self) -> list[Remedy]:
        return [remedy for tick, remedy in self.ticks.items() if tick.isChecked()]

    def _gaps(self, state: Readiness) -> list[QWidget]:
        entries = [_entry(self._title(gap), gap.lines) for gap in state.gaps]
        others = {
            "Changes that come with any newly approved capture": state.with_any_capture,
            "No scenario shows these": state.never_shown,
        }
        entries += [_entry(text(title, "strong"), lines) for title, lines in others.items() if lines]
        return entries or [text("Every value is approved, and none has changed since.", "hint")]

    def _title(self, gap: Closable) -> QWidget:
        if gap.remedy.is_captured:
            return text(gap.remedy.words, "strong")
        tick = QCheckBox(gap.remedy.words, objectName="strong", checked=gap.has_changes)
        tick.toggled.connect(self._count)
        self.ticks[tick] = gap.remedy
        return tick

    def _add_tab(self, title: str, count: int, entries: list[QWidget]) -> None:
        area = QScrollArea(widgetResizable=True, accessibleName=title)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        fill(area, entries)
        self.tabs.addTab(area, f"{title} ({count})")

    def _add_button(self, buttons: QDialogButtonBox, title: str, wish: Wish, tip: str) -> QPushButton:
        roles = QDialogButtonBox.ButtonRole
        made = buttons.addButton(title, roles.ResetRole if wish == Wish.CAPTURE else roles.ActionRole)
        made.setObjectName("plain")
        made.setToolTip(tip)
        made.clicked.connect(lambda: self.done(wish))
        return made

    def _count(self) -> None:
        self.capture.setText(f"&Capture Ticked ({len(self.wanted)})")
        self.capture.setEnabled(bool(self.wanted))


def _summary(state: Readiness) -> str:
    shown = counted(len(state.approved), "capture")
    return f"{state.approved_values} of {counted(state.values, 'value')} approved, with {shown}"


def _entry(title: QWidget, lines: Sequence[str]) -> QWidget:
    details = text("\n".join(lines), "hint")
    details.setIndent(22)
    stack(entry := QWidget(), title, details, margin=2, spacing=2)
    return entry
