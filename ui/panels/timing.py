"""The timing table: each phase's durations, and the cue rows that hang on it."""

from html import escape

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from studio.project.edits import ValuePath, value_at
from studio.project.timing import MAX_MS
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_NAME, _ANCHOR, _TIME = range(3)


class TimingPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.tree = QTreeWidget(accessibleName="Timing table", indentation=12, uniformRowHeights=True)
        self.tree.setHeaderLabels(["What", "After", "Time"])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(_ANCHOR, 84)
        self.tree.setColumnWidth(_TIME, 76)
        self.column.addWidget(self.tree)
        self._built_for: object = None
        self._fields: dict[ValuePath, NumberField] = {}

    def refresh(self) -> None:
        project = self.document.project
        shape = (
            project.settings.template,
            [(row.id, row.anchor, row.action, row.target) for row in project.timing.cues],
        )
        if shape != self._built_for:
            self._built_for = shape
            self._build()
        for path, field in self._fields.items():
            field.set_value(value_at(project, path))

    def _build(self) -> None:
        project, roots = self.document.project, self.document.project.timing.roots()
        self.tree.clear()
        self._fields.clear()
        for name, spec in project.vocabulary.phases.items():
            cues = [
                (index, row) for index, row in enumerate(project.timing.cues) if roots[row.id].phase == name
            ]
            if not (cues or spec.durations):
                continue
            group = QTreeWidgetItem(self.tree, [name])
            group.setToolTip(_NAME, spec.about)
            font = group.font(_NAME)
            font.setBold(True)
            group.setFont(_NAME, font)
            for key, duration in spec.durations.items():
                title = key.replace("_ms", "").replace("_", " ")
                about = duration.about + (" Fast Play halves it." if duration.fast else "")
                path = ("timing", "phases", name, "durations", key)
                self._add_row(group, [title, ""], about, _time_field(f"{name} {title}", 0), path)
            for index, row in cues:
                texts = [f"{row.action.split('_')[0]} {row.target}", row.anchor.partition(".")[2]]
                field = _time_field(row.id, -MAX_MS)
                about = f"Row {row.id}: {texts[0]}, this long after {row.anchor}."
                self._add_row(group, texts, about, field, ("timing", "cues", index, "offset_ms"))
        self.tree.expandAll()

    def _add_row(
        self, group: QTreeWidgetItem, texts: list[str], about: str, field: NumberField, path: ValuePath
    ) -> None:
        item = QTreeWidgetItem(group, texts)
        for column in (_NAME, _ANCHOR):
            item.setToolTip(column, f"<p>{escape(about)}</p>")
        self._fields[path] = self.wire(field, path)
        self.tree.setItemWidget(item, _TIME, field)


def _time_field(name: str, lowest: float) -> NumberField:
    return NumberField(name, lowest, MAX_MS, step=5, decimals=1, unit="ms")
