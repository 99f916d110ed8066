"""A number that is dragged sideways or typed."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from studio.base.durations import parse_ms, written_ms
from studio.base.errors import InputError

FINE = 0.1
KEYS = {"Step it up or down": "Up; Down", "Keep what was typed": "Return"}


class NumberField(QLineEdit):
    """A drag changes it by `step` a pixel, or a tenth of that with Alt, and Esc cancels. A click types."""

    edited: "Signal[Any]" = Signal(object)
    """The new number: an `int` if it is whole."""
    drag_began = Signal()
    drag_ended = Signal(bool)
    """False if the drag was cancelled."""
    refused = Signal(str)

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        *,
        step: float = 1,
        decimals: int = 0,
        unit: str = "",
        parse: Callable[[str], float] | None = None,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.value = 0.0
        self._low, self._high, self._step, self._decimals, self._unit = low, high, step, decimals, unit
        self._parse = parse or (partial(parse_ms, signed=low < 0) if unit == "ms" else self._parse_number)
        self._pressed_x: float | None = None
        self._dragged: float | None = None
        """The unrounded value while a drag is under way."""

    def sizeHint(self) -> QSize:
        return QSize(72, super().sizeHint().height())

    def set_value(self, value: float) -> None:
        """Show a value without reporting an edit. Text that is being typed is left alone."""
        self.value = value
        if not (self.hasFocus() and self.isModified()):
            self._show_value()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_Escape and (self.hasFocus() or self._dragged is not None):
                event.accept()
                return True
            history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if not self.isModified() and (history or event.key() == Qt.Key.Key_Space):
                return False  # With nothing typed, these keys belong to the window.
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.hasFocus() or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        else:
            self._pressed_x = event.globalPosition().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_x is None:
            super().mouseMoveEvent(event)
            return
        moved = event.globalPosition().x() - self._pressed_x
        if self._dragged is None:
            if abs(moved) < QApplication.startDragDistance() / 3:
                return
            self._dragged = self.value
            self.grabKeyboard()
            self.drag_began.emit()
        fine = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
        self._pressed_x += moved
        self._dragged = self._within_range(self._dragged + moved * self._step * (FINE if fine else 1))
        self._change(self._dragged)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged is not None:
            self._end_drag(keep=True)
        elif self._pressed_x is not None:
            self._pressed_x = None
            self.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self._dragged is not None:
            if key == Qt.Key.Key_Escape:
                self._end_drag(keep=False)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._commit()
            self._change(
                self._within_range(self.value + (self._step if key == Qt.Key.Key_Up else -self._step))
            )
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            if key == Qt.Key.Key_Escape:
                self._show_value()
            self.clearFocus()
            self._commit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.setCursor(Qt.CursorShape.IBeamCursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._commit()

    def _end_drag(self, keep: bool) -> None:
        self._pressed_x = self._dragged = None
        self.releaseKeyboard()
        self.drag_ended.emit(keep)

    def _commit(self) -> None:
        if not self.isModified():
            return
        typed = self.text()
        self._show_value()
        try:
            value = self._parse(typed)
            if not self._low <= value <= self._high:
                raise InputError(f"{self._written(value)} is not between {self._low:,g} and {self._high:,g}")
            if not self._decimals and value != int(value):
                raise InputError(f"{self._written(value)} is not a whole number")
        except InputError as error:
            self.refused.emit(f"{self.accessibleName()}: {error}")
        else:
            self._report(value)

    def _change(self, value: float) -> None:
        if (rounded := round(value, self._decimals)) != self.value:
            self._report(rounded)

    def _report(self, value: float) -> None:
        self.set_value(value)
        self.edited.emit(int(value) if value == int(value) else value)

    def _within_range(self, value: float) -> float:
        return min(max(value, self._low), self._high)

    def _show_value(self) -> None:
        if (text := self._written(self.value)) != self.text():
            self.setText(text)
        self.setModified(False)

    def _written(self, value: float) -> str:
        if self._unit == "ms":
            return f"{written_ms(round(value, 6))} ms"
        return f"{value + 0:.10g}{'' if self._unit in '°×%' else ' '}{self._unit}"

    def _parse_number(self, text: str) -> float:
        bare = re.sub(r"\s", "", text.strip().removesuffix(self._unit)).replace("−", "-")
        try:
            if math.isfinite(number := float(bare)):
                return number
        except ValueError:
            pass
        raise InputError(f"{text.strip()!r} is not a number; write it with digits and a point, as in 1.5")
