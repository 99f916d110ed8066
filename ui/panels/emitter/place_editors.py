"""Editors for zones, bounds and gravity wells."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from studio.particles.forms import tidy
from studio.particles.keys import LARGEST, as_list
from studio.particles.shapes import SHAPE_FIELDS, Shape, measures
from studio.project.edits import ABSENT
from ui.panels.emitter.context import Context
from ui.widgets.editor import Editor, Slot
from ui.widgets.pieces import tool_button

_SIZES = ("width", "height", "radius")


def _reshaped(shape: Shape, name: str) -> dict[str, Any]:
    """Another shape, in the same box."""
    numbers = measures(shape)
    if "x" in shape:
        width, height = (2 * shape["radius"],) * 2 if "radius" in shape else numbers[2:]
        centred = shape["shape"] != "rectangle"
        left, top = shape["x"] - centred * width / 2, shape["y"] - centred * height / 2
    else:
        left, top = min(numbers[::2]), min(numbers[1::2])
        width, height = max(numbers[::2]) - left, (max(numbers[1::2]) - top) or 40
    x, y = left + width / 2, top + height / 2
    made = {
        "rectangle": (left, top, width, height),
        "circle": (x, y, max(width, height) / 2),
        "ellipse": (x, y, width, height),
        "line": (left, y, left + width, y),
        "triangle": (x, top, left + width, top + height, left, top + height),
    }[name]
    return {"shape": name, **dict(zip(SHAPE_FIELDS[name], map(tidy, made), strict=True))}


def _measures(editor: Editor, slot: Slot, defaults: Mapping[str, float]) -> None:
    parts: list[QWidget | str] = []
    for name, default in defaults.items():
        step = 0.05 if name == "power" else 1
        number = editor.number(slot.part(name, default), 0 if name in _SIZES else -LARGEST, step=step)
        parts += [name[0] if name in _SIZES else name, number]
    each_line = 8 if len(parts) <= 8 else 4 if "x" not in defaults else 6
    for first in range(0, len(parts), each_line):
        editor.line(*parts[first : first + each_line])


def _entries(editor: Editor, slot: Slot, title: str, new: Any) -> Iterator[tuple[Slot, QWidget]]:
    """Each entry of a list with its remove button, and after them a button that adds `new`."""
    for index in range(len(slot.read())):
        entry = slot.item(index)
        yield entry, tool_button(f"Remove {entry.name}", partial(entry.write, ABSENT), "mdi6.close")
    editor.line(tool_button(title, lambda: slot.write([*slot.read(), new]), "mdi6.plus", title), None)


def zones_of(value: Any) -> list[Any]:
    return [zone if "source" in zone else {"source": zone} for zone in as_list(value)]


def _zone_list(slot: Slot) -> Slot:
    return slot.seen_as(zones_of, lambda zones: zones[0] if len(zones) == 1 else zones or ABSENT)


def _zone(editor: Editor, zone: Slot, kind: QWidget, remove: QWidget, offered: Callable[[str], bool]) -> None:
    source = zone.part("source")
    now = source.read()["shape"]
    shape = source.seen_as(lambda value: value["shape"], lambda name: _reshaped(source.read(), name), "shape")
    titles = {name: name.title() for name in SHAPE_FIELDS if offered(name) or name == now}
    editor.line(kind, editor.choice(shape, titles), remove, grow=kind)
    _measures(editor, source, dict.fromkeys(SHAPE_FIELDS[now], 0))


def emit_zones(editor: Editor, slot: Slot, context: Context) -> None:
    new = {
        "type": "random",
        "source": {"shape": "rectangle", "x": -150, "y": -25, "width": 300, "height": 50},
    }
    for zone, remove in _entries(editor, _zone_list(slot), "Add an emit zone", new):

        def retyped(kind: str, zone: Slot = zone) -> Any:
            return {"type": kind, "source": zone.read()["source"]} | (
                {"quantity": 32} if kind == "edge" else {}
            )

        kind = zone.seen_as(lambda value: value.get("type", "random"), retyped, "type")
        chooser = editor.choice(kind, {"random": "Anywhere inside", "edge": "Along the edge"})
        _zone(editor, zone, chooser, remove, lambda _: True)
        if kind.read() == "edge":
            points = editor.number(zone.part("quantity", 1), 0, step=0.2, decimals=0)
            editor.line(
                "Points", points, "or, if 0, one every", editor.number(zone.part("stepRate", 0), 0, unit="px")
            )
            total = editor.number(zone.part("total", -1), -1, step=0.2, decimals=0)
            editor.line("Births before the next zone (−1 for all)", total)
            yoyo, seamless = zone.part("yoyo", False), zone.part("seamless", True)
            editor.line(editor.switch(yoyo, "There and back"), editor.switch(seamless, "Seamless"), None)


def _stage_box(context: Context, top: float = 0) -> dict[str, Any]:
    stage = context.bench.transport.timeline.size
    y = round(stage.height * top)
    return {"x": 0, "y": y, "width": stage.width, "height": stage.height - y}


def death_zones(editor: Editor, slot: Slot, context: Context) -> None:
    new = {"type": "onEnter", "source": {"shape": "rectangle", **_stage_box(context, top=0.85)}}
    for zone, remove in _entries(editor, _zone_list(slot), "Add a death zone", new):
        kind = editor.choice(
            zone.part("type", "onEnter"), {"onEnter": "Kills inside", "onLeave": "Kills outside"}
        )
        _zone(editor, zone, kind, remove, lambda name: name != "line")


def bounds(editor: Editor, slot: Slot, context: Context) -> None:
    if slot.read() is None:
        title = "Bounce off the stage's edges"

        def add() -> None:
            config = context.whole.part("config")
            config.write({"bounce": 0.5} | config.read() | {"bounds": _stage_box(context)})

        editor.line(tool_button("Add bounds", add, "mdi6.plus", title), None)
        return

    def in_full(box: Any) -> Any:
        sizes = {side: box.get(side[0], box.get(side)) for side in ("width", "height")}
        return {key: value for key, value in box.items() if key not in ("w", "h")} | sizes

    _measures(editor, slot.seen_as(in_full, dict), dict.fromkeys(SHAPE_FIELDS["rectangle"], 0))


def wells(editor: Editor, slot: Slot, context: Context) -> None:
    for well, remove in _entries(editor, slot, "Add a gravity well", {"x": 0, "y": -150, "power": 2}):
        editor.line(f"Well {well.name.split()[-1]}", None, remove)
        _measures(editor, well, {"x": 0, "y": 0, "power": 0, "epsilon": 100, "gravity": 50})
