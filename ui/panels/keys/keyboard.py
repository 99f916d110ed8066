"""The keys that work in the dope sheet. While it has the focus, they come before the window's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from ui.panels.keys.actions import SheetActions
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.key_editing import EASY
from ui.panels.keys.rows import SheetRow
from ui.panels.timeline.view import ZOOM_STEP

KEYS = {
    "Previous or next row": "Up; Down",
    "Previous or next key; with Shift, select it too": "Ctrl+Left; Ctrl+Right",
    "Add a key at the playhead": "Return",
    "Move the keys by a frame; with Shift, by 10": "Alt+Left; Alt+Right",
    "Fold or unfold the layer": "Ctrl+Up; Ctrl+Down",
    "Select all the keys, or none": "Ctrl+A; Esc",
    "Cut, copy or paste keys": "Ctrl+X; Ctrl+C; Ctrl+V",
    "Duplicate the keys": "Ctrl+D",
    "Delete the keys": "Del",
    "Ease in and out": "F9",
    "Curves or dope sheet": "G",
    "Zoom in, out, to the selection, to the clip": "=; -; Z; Shift+Z",
}


class Keyboard:
    def __init__(self, canvas: SheetCanvas, actions: SheetActions, switch_view: Callable[[], None]) -> None:
        self._canvas, self._actions, keys = canvas, actions, canvas.keys
        table: dict[str, Callable[[], object]] = {
            "Return; Enter; Ins": lambda: actions.add_keys(actions.working_tracks()),
            "Ctrl+A": lambda: keys.select(
                keys.of_tracks(canvas.curves.curves if canvas.curves else self._on_show())
            ),
            "Esc": lambda: canvas.editing.select(canvas.editing.layers if keys.selected else ()),
            "Ctrl+X": keys.cut,
            "Ctrl+C": keys.copy,
            "Ctrl+V": actions.paste,
            "Ctrl+D": actions.duplicate,
            "Del; Backspace": actions.delete,
            "F9": partial(keys.set_ease, EASY),
            "F2": self._rename,
            "G": switch_view,
            "=; +; Shift++": partial(canvas.zoom, ZOOM_STEP),
            "-": partial(canvas.zoom, 1 / ZOOM_STEP),
            "Z": canvas.zoom_to_selection,
            "Shift+Z": canvas.fit,
        }
        for across, down, step in (("Left", "Up", -1), ("Right", "Down", 1)):
            table |= {
                down: partial(self._change_row, step),
                f"Ctrl+{down}": partial(self._fold, step < 0),
                f"Ctrl+{across}": partial(actions.go_to_key, step),
                f"Ctrl+Shift+{across}": partial(actions.go_to_key, step, adding=True),
                f"Alt+{across}": partial(actions.nudge, step),
                f"Alt+Shift+{across}": partial(actions.nudge, 10 * step),
            }
        self._table = {
            each: run for names, run in table.items() for each in QKeySequence.listFromString(names)
        }

    def answer(self, event: QKeyEvent) -> Callable[[], object] | None:
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        pressed = QKeySequence(QKeyCombination(held, Qt.Key(event.key())))
        return self._table.get(pressed) if self._canvas.is_open else None

    def _on_show(self) -> set[str]:
        return {track for row in self._canvas.rows for track in row.tracks}

    def _change_row(self, step: int) -> None:
        canvas, rows = self._canvas, self._canvas.rows
        if rows:
            index = rows.index(row) + step if (row := canvas.current_row) else 0
            select_row(canvas, rows[min(max(index, 0), len(rows) - 1)], with_keys=False)

    def _fold(self, folded: bool) -> None:
        if (row := self._canvas.current_row) and row.layer:
            self._canvas.fold({row.layer}, folded)
            self._canvas.go_to_row(("layer", row.layer))

    def _rename(self) -> None:
        if (row := self._canvas.current_row) and row.kind == "sound":
            self._actions.rename_sound(row.name)


def select_row(canvas: SheetCanvas, row: SheetRow, with_keys: bool = True, adding: bool = False) -> None:
    """Its layer, and a track's keys."""
    editing, keys = (
        canvas.editing,
        canvas.keys.of_tracks(row.tracks if with_keys and row.kind == "track" else ()),
    )
    layers = [row.layer] if row.layer else []
    editing.select([*editing.layers, *layers] if adding else layers, editing.keys | keys if adding else keys)
    canvas.plot_selection()
    if row.kind == "track" and not with_keys:
        canvas.plotted = [row.name]
    canvas.go_to_row(row.id)
    canvas.setAccessibleDescription(f"The {row.kind} {row.name}")
