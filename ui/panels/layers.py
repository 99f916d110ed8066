"""The layers by depth, front first: hide, solo, change depth and place, and add or remove an emitter."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QToolButton, QTreeWidget, QTreeWidgetItem

from studio.project.layout import MAX_DEPTH
from ui.panels.layer_placement import PlacementFields
from ui.stage.emitters import can_remove_emitter, new_emitter, remove_selected_emitter
from ui.style.theme import DIM_TEXT, TEXT, brush, icon
from ui.widgets.bars import add_action, add_stretch, new_bar, panel_action
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_DEPTH, _NAME, _HIDE, _SOLO = range(4)
_ORDER = Qt.ItemDataRole.UserRole


class _LayerRow(QTreeWidgetItem):
    def __lt__(self, other: object) -> bool:
        return isinstance(other, _LayerRow) and bool(self.data(_DEPTH, _ORDER) < other.data(_DEPTH, _ORDER))


class LayersPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.tree = QTreeWidget(accessibleName="Layers", rootIsDecorated=False, uniformRowHeights=True)
        self.tree.setHeaderLabels(["Depth", "Layer", "Hide", "Solo"])
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in ((_DEPTH, 46), (_HIDE, 36), (_SOLO, 36)):
            self.tree.setColumnWidth(column, width)
        bar = new_bar("Emitters")
        add_action(
            bar, panel_action(self, "Add Emitter", partial(new_emitter, bench), "mdi6.plus"), titled=True
        )
        add_stretch(bar)
        removing = partial(remove_selected_emitter, bench)
        self._remove = add_action(
            bar, panel_action(self, "Remove Emitter", removing, "mdi6.trash-can-outline")
        )
        self.column.addWidget(bar)
        self.column.addWidget(self.tree, 1)
        self.column.addWidget(PlacementFields(bench))
        self._rows: dict[str, tuple[_LayerRow, NumberField, QToolButton, QToolButton]] = {}
        self._shown: object = None
        self.tree.currentItemChanged.connect(
            lambda row, _: bench.selection.select_layer(row.text(_NAME) if row else None)
        )
        bench.selection.changed.connect(self._show_selection)

    def refresh(self) -> None:
        layout = self.document.project.layout
        listed = [(name, each.depth, each.hidden, each.solo) for name, each in layout.layers.items()]
        if self._shown == (listed, self.document.dragging):
            return
        self._shown = listed, self.document.dragging
        if layout.layers.keys() != self._rows.keys():
            with QSignalBlocker(self.tree):
                self.tree.clear()
            self._rows = {name: self._add_row(name) for name in layout.layers}
        unseen = layout.unseen()
        for position, (name, layer) in enumerate(layout.layers.items()):
            row, depth, hide, solo = self._rows[name]
            row.setData(_DEPTH, _ORDER, position - layer.depth * len(layout.layers))
            row.setForeground(_NAME, brush(DIM_TEXT if name in unseen else TEXT))
            depth.set_value(layer.depth)
            hide.setChecked(layer.hidden)
            solo.setChecked(layer.solo)
        if not self.document.dragging:  # A row must not move from under the pointer.
            self.tree.sortItems(_DEPTH, Qt.SortOrder.AscendingOrder)
        self._show_selection()

    def _add_row(self, name: str) -> tuple[_LayerRow, NumberField, QToolButton, QToolButton]:
        row = _LayerRow(self.tree, ["", name])
        depth = NumberField(f"{name} depth", -MAX_DEPTH, MAX_DEPTH, step=0.1)
        self.wire(depth, ("layout", "layers", name, "depth"))
        hide = self._toggle(name, "hidden", f"Hide {name}", "mdi6.eye-outline", "mdi6.eye-off")
        solo = self._toggle(name, "solo", f"Solo {name}", "mdi6.radiobox-blank", "mdi6.record-circle")
        for column, widget in ((_DEPTH, depth), (_HIDE, hide), (_SOLO, solo)):
            self.tree.setItemWidget(row, column, widget)
        return row, depth, hide, solo

    def _toggle(self, layer: str, key: str, title: str, off: str, on: str) -> QToolButton:
        button = QToolButton(objectName="flat", checkable=True, accessibleName=title, toolTip=title)
        button.setIcon(icon(off, on))
        button.clicked.connect(
            lambda: self.document.edit(title, {("layout", "layers", layer, key): button.isChecked()})
        )
        return button

    def _show_selection(self) -> None:
        self._remove.setEnabled(can_remove_emitter(self.bench))
        with QSignalBlocker(self.tree):
            if chosen := self._rows.get(self.bench.selection.layer or ""):
                # In the first column, Qt would hand the keyboard to the depth field.
                self.tree.setCurrentItem(chosen[0], _NAME)
            else:
                self.tree.setCurrentIndex(QModelIndex())
