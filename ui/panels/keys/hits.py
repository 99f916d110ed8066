"""What lies under the pointer, or within a box."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF

from studio.project.changes.keys import KeyRef
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.curves import Handle
from ui.panels.keys.metrics import (
    BUTTON_WIDTH,
    MARKS_TOP,
    REACH_PX,
    ROWS_TOP,
    SECTIONS_TOP,
    TITLES_WIDTH,
    indent,
)
from ui.panels.keys.painting import x_of
from ui.panels.keys.rows import SheetRow

_GRIP_REACH_PX = 4


class Hit(NamedTuple):
    kind: Literal[
        "nothing",
        "ruler",
        "section",
        "section_end",
        "mark",
        "between_marks",
        "fold",
        "title",
        "button",
        "keys",
        "grip",
        "handle",
        "sound",
        "space",
    ]
    row: SheetRow | None = None
    name: str = ""
    """A section's or a mark's."""
    number: int = 0
    """A section's position, or which of the selection's two grips."""
    keys: frozenset[KeyRef] = frozenset()
    handle: Handle | None = None


def hit_at(canvas: SheetCanvas, point: QPointF) -> Hit:
    x, y = point.x(), point.y()
    if not canvas.is_open or (x < TITLES_WIDTH and y < ROWS_TOP):
        return Hit("nothing")
    if y < ROWS_TOP:
        return (
            Hit("ruler") if y < SECTIONS_TOP else _section(canvas, x) if y < MARKS_TOP else _mark(canvas, x)
        )
    row, top = next(canvas.rows_between(y, y), (None, 0))
    if x < TITLES_WIDTH:
        return _title(row, x) if row else Hit("nothing")
    if found := _on_curves(canvas, point) if canvas.curves else row and _in_row(canvas, row, top, x):
        return found
    if (box := canvas.selection_box()) and box.top() <= y <= box.bottom():
        for side, edge in enumerate((box.left(), box.right())):
            if abs(x - edge) <= _GRIP_REACH_PX:
                return Hit("grip", number=side)
    return Hit("space", None if canvas.curves else row)


def keys_within(canvas: SheetCanvas, box: QRectF) -> set[KeyRef]:
    """A layer's row counts only while it is folded, or is the only row in the box."""
    if canvas.curves:
        return {key for key, place in canvas.curves.places() if box.contains(place)}
    rows = [row for row, _ in canvas.rows_between(box.top(), box.bottom())]
    counted = (row for row in rows if row.kind == "track" or row.name in canvas.folded or len(rows) == 1)
    return {key for row in counted for key, x in _keys_of(canvas, row) if box.left() <= x <= box.right()}


def _keys_of(canvas: SheetCanvas, row: SheetRow) -> Iterator[tuple[KeyRef, float]]:
    view = canvas.view
    for track in row.tracks:
        yield from (((track, index), x_of(view, ms)) for index, ms in enumerate(canvas.placing.times(track)))


def _section(canvas: SheetCanvas, x: float) -> Hit:
    sections, edges = canvas.placing.clip.sections, [canvas.x_of(ms) for ms in canvas.placing.edges]
    nearest = min(range(len(sections))[::-1], key=lambda index: abs(edges[index + 1] - x))
    if abs(edges[nearest + 1] - x) <= REACH_PX:
        return Hit("section_end", name=sections[nearest].name, number=nearest)
    index = sum(edge <= x for edge in edges) - 1
    return (
        Hit("section", name=sections[index].name, number=index)
        if 0 <= index < len(sections)
        else Hit("ruler")
    )


def _mark(canvas: SheetCanvas, x: float) -> Hit:
    for box, _, name in canvas.mark_boxes()[::-1]:
        if box.left() - _GRIP_REACH_PX <= x <= box.right():
            return Hit("mark", name=name)
    return Hit("between_marks")


def _title(row: SheetRow, x: float) -> Hit:
    if row.kind == "layer" and row.tracks and x < indent(row.depth) + BUTTON_WIDTH:
        return Hit("fold", row)
    return Hit("button" if row.kind != "sound" and x >= TITLES_WIDTH - BUTTON_WIDTH else "title", row)


def _in_row(canvas: SheetCanvas, row: SheetRow, top: int, x: float) -> Hit | None:
    if row.kind == "sound":
        under = any(box.left() - 2 <= x <= box.right() for box in canvas.sound_boxes(row.name, top))
        return Hit("sound", row) if under else None
    near = {key: place for key, place in _keys_of(canvas, row) if abs(place - x) <= REACH_PX}
    if not near:
        return None
    nearest = min(near.values(), key=lambda place: abs(place - x))
    return Hit("keys", row, keys=frozenset(key for key, place in near.items() if abs(place - nearest) < 0.5))


def _on_curves(canvas: SheetCanvas, point: QPointF) -> Hit | None:
    assert canvas.curves
    selected = canvas.keys.selected
    found = [(place, Hit("keys", keys=frozenset([key]))) for key, place in canvas.curves.places()]
    found.sort(key=lambda each: not each[1].keys <= selected)
    found += [(place, Hit("handle", handle=handle)) for handle, _, place in canvas.curves.handles(selected)]
    gaps = ((round((place - point).manhattanLength()), hit) for place, hit in found)
    gap, hit = min(gaps, key=lambda each: each[0], default=(0, None))
    return hit if gap <= REACH_PX * 1.5 else None
