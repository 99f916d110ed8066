"""What every dock's content has in common."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from studio.project.edits import ValuePath
from ui.widgets.catch_up import CatchUp
from ui.widgets.number_field import NumberField
from ui.workbench import Workbench


class Panel(QWidget):
    """`refresh` runs after each edit while the panel can be seen, and when it comes into view."""

    keys: ClassVar[Mapping[str, str]] = {}
    """For the shortcut sheet: what the keys do that work only here, and so are in no menu."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.document = bench.document
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self._catch_up = CatchUp(self, self.document, self._refresh_if_still_seen)
        self.document.changed.connect(self.refresh_if_seen)
        bench.value_wanted.connect(self.show_value)

    def refresh(self) -> None:
        raise NotImplementedError

    def show_value(self, path: ValuePath) -> None:
        """Bring the field of this value into view, if this panel has one."""

    @property
    def in_view(self) -> bool:
        # A dock behind another tab is moved out of sight, not hidden, so the dock reports this.
        return self.isVisible() and self.property("in_view") is not False

    def refresh_if_seen(self) -> None:
        if self.in_view:
            self._catch_up.soon()

    def _refresh_if_still_seen(self) -> None:
        if self.in_view:
            self.refresh()

    def set_in_view(self, in_view: bool) -> None:
        self.setProperty("in_view", in_view)
        self.refresh_if_seen()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh_if_seen()

    def add_scroll_area(self) -> QScrollArea:
        area = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.column.addWidget(area, 1)
        return area

    def wire(self, field: NumberField, edit: ValuePath | Callable[[Any], object]) -> NumberField:
        """Send a field's edits to a path, or to a function. One drag is one undo step."""
        if callable(edit):
            field.edited.connect(edit)
        else:
            field.edited.connect(lambda value: self.document.edit(field.accessibleName(), {edit: value}))
        field.drag_began.connect(self.document.begin_drag)
        field.drag_ended.connect(self.document.end_drag)
        field.refused.connect(self.document.refused)
        return field
