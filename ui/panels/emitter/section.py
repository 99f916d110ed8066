"""A group of rows, built when it is first opened."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from studio.checks.finding import Finding
from studio.particles.fields import Field
from ui.panels.emitter.row import SettingRow, is_set
from ui.style.theme import icon
from ui.workbench import Workbench


class Section(QWidget):
    def __init__(self, bench: Workbench, preset_name: str, title: str, fields: Sequence[Field]) -> None:
        super().__init__()
        self.keys = [field.key for field in fields]
        self.rows: dict[str, SettingRow] = {}
        self._bench, self._preset_name, self._fields = bench, preset_name, fields
        self._findings: Mapping[str, Sequence[Finding]] = {}
        self.header = QPushButton(icon("mdi6.chevron-right", "mdi6.chevron-down"), title)
        self.header.setObjectName("section")
        self.header.setAccessibleName(title)
        self.header.setToolTip(", ".join(self.keys))
        self.header.setCheckable(True)
        self.header.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.header.toggled.connect(self._fold)
        self._summary, self._alarm = QLabel(objectName="hint"), QLabel(objectName="warning")
        badges = QHBoxLayout(self.header)
        badges.setContentsMargins(0, 0, 8, 0)
        badges.addStretch()
        badges.addWidget(self._alarm)
        badges.addWidget(self._summary)
        self._body = QWidget()
        self._body.hide()
        self._list, column = QVBoxLayout(self._body), QVBoxLayout(self)
        for layout in (self._list, column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        column.addWidget(self.header)
        column.addWidget(self._body)

    def refresh(self, findings: Mapping[str, Sequence[Finding]]) -> None:
        self._findings = findings
        preset = self._bench.document.project.presets[self._preset_name]
        given, found = (
            sum(is_set(preset, key) for key in self.keys),
            sum(key in findings for key in self.keys),
        )
        self._summary.setText(f"{given} set" if given else "")
        self._alarm.setText(f"{found} to look at" if found else "")
        if self.header.isChecked():
            for key, row in self.rows.items():
                row.refresh()
                row.show_findings(findings.get(key, ()))

    def _fold(self, opened: bool) -> None:
        if opened and not self.rows:
            for field in self._fields:
                self.rows[field.key] = SettingRow(self._bench, self._preset_name, field)
                self._list.addWidget(self.rows[field.key])
        self.refresh(self._findings)
        self._body.setVisible(opened)
