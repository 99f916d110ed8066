"""Which editor each key gets, and the editors too small for a module of their own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from studio.particles.keys import BLEND_MODES, KEYS, SORT_PROPERTIES, Kind
from ui.panels.emitter import place_editors as places
from ui.panels.emitter import sprite_editors as sprites
from ui.panels.emitter import value_editors as values
from ui.panels.emitter.context import Context
from ui.widgets.editor import Editor, Slot
from ui.widgets.forms import hint
from ui.widgets.pieces import tool_button

_GOLD_RAMP = [0xFFFFFF, 0xFFD24A, 0xFF6A1A]
_FLOWS = {25: "Flow", -1: "Burst", 0: "Each frame"}


class Recipe(NamedTuple):
    build: Callable[[Editor, Slot, Context], object]
    shape: Callable[[Any, Context], object] = lambda value, context: None
    """All that decides which controls there are. The editor is built again only when this changes."""
    inline: bool = False
    """Small enough to share the line of its name."""


def _flow_of(period_ms: float) -> int:
    return 25 if period_ms > 0 else int(period_ms)


def _frequency(editor: Editor, slot: Slot, context: Context) -> None:
    mode = editor.choice(slot.seen_as(_flow_of, int, "mode"), _FLOWS)
    if slot.read() > 0:
        mode.setFixedWidth(78)
        # A drag stops short of 0, which is another mode.
        document = context.bench.document
        flowing = slot.seen_as(float, lambda ms: max(ms, 1) if document.dragging else ms)
        values.fixed(editor, flowing, context, mode)
    else:
        mode.setFixedWidth(96)
        editor.line(
            mode, "All at once, on the start cue." if slot.read() else "As often as the screen draws.", None
        )


def _ramp(editor: Editor, slot: Slot, context: Context) -> None:
    if slot.read() is None:
        title = "Add a colour ramp"
        editor.line(tool_button(title, lambda: slot.write(_GOLD_RAMP), "mdi6.plus", title), None)
    else:
        values.colours(editor, slot, gradient=True)


def _blend_mode(editor: Editor, slot: Slot, context: Context) -> None:
    named = slot.seen_as(lambda _: context.preset.blend_mode, str)
    editor.line(editor.choice(named, {mode: mode for mode in BLEND_MODES}))


def _zone_shapes(value: Any, context: Context) -> object:
    return [(zone.get("type"), zone["source"]["shape"]) for zone in places.zones_of(value)]


def _unset(value: Any, context: Context) -> bool:
    return value is None


_BY_KIND = {
    Kind.VALUE: Recipe(
        values.value_editor, lambda value, _: (values.shown_form(value), values.ease_family(value))
    ),
    Kind.NUMBER: Recipe(values.fixed),
    Kind.COUNT: Recipe(values.fixed),
    Kind.SWITCH: Recipe(lambda editor, slot, _: editor.line(editor.switch(slot, "")), inline=True),
    Kind.TEXT: Recipe(lambda editor, slot, _: editor.line(editor.text(slot))),
    Kind.EASE: Recipe(lambda editor, slot, _: editor.line(editor.ease(slot), None)),
    Kind.COLOURS: Recipe(_ramp, _unset),
    Kind.BLEND_MODE: Recipe(_blend_mode),
    Kind.SORT_PROPERTY: Recipe(
        lambda editor, slot, _: editor.line(
            editor.choice(slot, {name: name or "Order of birth" for name in sorted(SORT_PROPERTIES)})
        )
    ),
    Kind.FRAMES: Recipe(sprites.frames, lambda value, context: context.sheet),
    Kind.ANIMS: Recipe(
        sprites.animations,
        lambda value, context: (
            context.sheet,
            [a["key"] for a in context.preset.anims],
        ),
    ),
    Kind.EMIT_ZONES: Recipe(places.emit_zones, _zone_shapes),
    Kind.DEATH_ZONES: Recipe(places.death_zones, _zone_shapes),
    Kind.BOUNDS: Recipe(places.bounds, _unset),
}
_BY_KEY = {
    "frequency": Recipe(_frequency, lambda value, _: _flow_of(value)),
    "accepted": Recipe(
        lambda editor, slot, _: editor.line(hint(", ".join(slot.read()) or "None")), lambda value, _: value
    ),
    "gravity_wells": Recipe(places.wells, lambda value, _: len(value)),
    "texture": Recipe(
        sprites.texture, lambda value, context: (value, context.bench.document.project.asset_keys("picture"))
    ),
}


def recipe_for(key: str) -> Recipe:
    return _BY_KEY.get(key) or _BY_KIND[KEYS[key].kind]
