"""Editors for a number in each of Phaser's value forms."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget
from shiboken6 import isValid

from studio.base import easing
from studio.base.errors import InputError
from studio.particles.forms import in_form, tidy, with_numbers
from studio.particles.keys import KEYS, Form, Kind, form_of, numbers_of
from studio.project.edits import ABSENT
from ui.panels.emitter.context import Context
from ui.widgets.colour_strip import ColourStrip
from ui.widgets.editor import Editor, Slot
from ui.widgets.number_field import NumberField
from ui.widgets.pieces import tool_button
from ui.widgets.plot_loading import plots_loaded
from ui.widgets.slider import Slider

_CURVE_HEIGHT = 84
_TITLES = {
    Form.FIXED: "Fixed",
    Form.RANGE: "Random",
    Form.EASED: "Over life",
    Form.CURVE: "Curve",
    Form.LIST: "List",
    Form.STEPPED: "Stepped",
}
_INTERPOLATIONS = {"linear": "Straight", "catmull": "Smooth", "bezier": "Bézier"}
_EASE_PARAMS: dict[int, list[tuple[str, float, float]]] = {
    easing.BACK: [("Overshoot", -1000, 0.02)],
    easing.ELASTIC: [("Amplitude", 1, 0.02), ("Period", 0.01, 0.01)],
    easing.STEPPED: [("Steps", 1, 0.1)],
}


def shown_form(value: Any) -> Form:
    form = form_of(value) or Form.FIXED
    return Form.RANGE if form is Form.RANDOM_INT else form


def ease_family(value: Any) -> int:
    return easing.resolve(value.get("ease", "") if isinstance(value, dict) else "")[0]


def value_editor(editor: Editor, slot: Slot, context: Context) -> None:
    key, form = KEYS[context.field.key], shown_form(slot.read())
    offered = [each for each in _TITLES if key.over_life or each not in (Form.EASED, Form.CURVE)]
    if is_tint := context.field.key == "tint":
        offered = [Form.FIXED, Form.LIST]  # The others blend a colour as one number.

    def converted(new: Form) -> Any:
        value = slot.read()
        return numbers_of(value)[0] if is_tint and new is Form.FIXED else in_form(value, new, key)

    titles = {each: _TITLES[each] for each in (*offered, form)}
    chooser = editor.choice(slot.seen_as(shown_form, converted, "form"), titles)
    chooser.setFixedWidth(78)
    if is_tint:
        colours(editor, _numbers(slot, "colours"), chooser, gradient=False, resizable=form is Form.LIST)
    else:
        _FORM_EDITORS[form](editor, slot, context, chooser)


def colours(editor: Editor, slot: Slot, *leading: QWidget, gradient: bool, resizable: bool = True) -> None:
    strip = ColourStrip(slot.name, gradient)
    editor.bind(strip, slot, strip.show_colours)
    buttons = [
        ("Remove the marked colour", strip.remove_colour, "mdi6.minus"),
        ("Add a colour", strip.add_colour, "mdi6.plus"),
    ]
    editor.line(*leading, strip, *(tool_button(*each) for each in buttons if resizable), grow=strip)


def _numbers(slot: Slot, suffix: str) -> Slot:
    return slot.seen_as(numbers_of, lambda numbers: with_numbers(slot.read(), numbers), suffix)


def _amount(editor: Editor, slot: Slot, context: Context) -> NumberField:
    field, key = context.field, KEYS[context.field.key]
    decimals = 0 if key.kind is Kind.COUNT or field.key == "quantity" else max(field.decimals, 1)
    number = editor.number(slot, key.low, key.high, field.step, decimals, key.unit)
    number.setFixedWidth(76 if key.unit.startswith("px/") else 62)
    return number


def _slider(editor: Editor, slot: Slot, context: Context) -> Slider:
    slider = Slider(f"{slot.name} slider", context.field.usual, context.limits, context.field.decimals)
    return editor.bind(slider, _numbers(slot, "slider"), slider.show_numbers)


def fixed(editor: Editor, slot: Slot, context: Context, *leading: QWidget) -> None:
    slider = _slider(editor, slot, context)
    editor.line(*leading, slider, _amount(editor, slot, context), grow=slider)


def _range(editor: Editor, slot: Slot, context: Context, chooser: QWidget) -> None:
    def as_range(value: Any) -> Any:
        if form_of(value) is Form.RANGE:
            return value
        return {"min": value["random"][0], "max": value["random"][1], "int": True}

    ends = slot.seen_as(as_range, lambda value: value)
    low, high = (_amount(editor, ends.part(end), context) for end in ("min", "max"))
    whole = ends.part("int", False).seen_as(bool, lambda on: on or ABSENT)
    editor.line(chooser, editor.switch(whole, "Whole"), None, low, "to", high, grow=editor)
    slider = _slider(editor, slot, context)
    editor.line(slider, grow=slider)


def _typed_numbers(editor: Editor, slot: Slot) -> QWidget:
    numbers = _numbers(slot, "values")

    def write(text: str) -> None:
        try:
            typed = [float(word) for word in text.replace("−", "-").replace(",", " ").split()]
        except ValueError:
            typed = []
        if not (typed and all(map(math.isfinite, typed))):
            raise InputError("write numbers with commas between, as in 1, 2.5")
        numbers.write([tidy(number) for number in typed])

    return editor.text(Slot(numbers.name, lambda: ", ".join(f"{n:.10g}" for n in numbers.read()), write))


def _list(editor: Editor, slot: Slot, context: Context, chooser: QWidget) -> None:
    typed = _typed_numbers(editor, slot)
    editor.line(chooser, "one of", typed, grow=typed)


def _ends(editor: Editor, slot: Slot, context: Context, chooser: QWidget) -> None:
    start, end = (_amount(editor, slot.part(end), context) for end in ("start", "end"))
    editor.line(chooser, None, "from", start, "to", end, grow=editor)


def _stepped(editor: Editor, slot: Slot, context: Context, chooser: QWidget) -> None:
    _ends(editor, slot, context, chooser)
    steps = editor.number(slot.part("steps"), 1, step=0.1, decimals=0)
    editor.line("Births to get there", steps, editor.switch(slot.part("yoyo", False), "There and back"))


def _eased(editor: Editor, slot: Slot, context: Context, chooser: QWidget) -> None:
    _ends(editor, slot, context, chooser)
    _life_curve(editor, slot, context, editor.switch(slot.part("random", False), "Start anywhere between"))


def _curve(editor: Editor, slot: Slot, context: Context, chooser: QWidget) -> None:
    typed = _typed_numbers(editor, slot)
    editor.line(chooser, typed, grow=typed)
    joining = slot.part("interpolation", "linear").seen_as(
        lambda name: name if name in _INTERPOLATIONS else "catmull" if name == "catmullrom" else "linear", str
    )
    curve = _life_curve(editor, slot, context, editor.choice(joining, _INTERPOLATIONS))
    curve.setToolTip("Drag a point. Double-click to add or remove one.")


def _life_curve(editor: Editor, slot: Slot, context: Context, option: QWidget) -> QWidget:
    holder, value = QWidget(), slot.read()
    holder.setFixedHeight(_CURVE_HEIGHT)
    editor.line(holder, grow=holder)

    def draw() -> None:
        from ui.widgets.life_curve import LifeCurve

        curve = LifeCurve(f"{slot.name} curve", context.field.usual, context.limits, context.field.decimals)
        editor.bind(curve, _numbers(slot, "curve"), lambda _: curve.show_value(slot.read()))
        curve.show_value(value)
        layout = QVBoxLayout(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(curve)

    async def draw_when_loaded() -> None:
        await plots_loaded(context.bench)
        if isValid(holder):  # type: ignore[no-untyped-call]
            draw()

    def remember(shown: Any) -> None:
        """The document may have moved on, unseen by this editor, by the time that the curve is drawn."""
        nonlocal value
        value = shown

    editor.follow(slot, remember)
    if context.bench.warmed_up.is_set():
        draw()
    else:
        context.bench.tasks.start(draw_when_loaded())

    def with_ease(name: str) -> Any:
        """Each family reads `easeParams` in its own way, so they do not carry over."""
        rest = {key: part for key, part in slot.read().items() if key != "easeParams"}
        return rest | {"ease": name} | ({"easeParams": [4]} if name == "Stepped" else {})

    ease = slot.seen_as(lambda value: value.get("ease", ""), with_ease, "ease")
    editor.line(editor.ease(ease), None, option)
    if wanted := _EASE_PARAMS.get(ease_family(slot.read())):
        params = slot.seen_as(
            lambda value: easing.resolve(value["ease"], value.get("easeParams", ()))[2 : 2 + len(wanted)],
            lambda numbers: slot.read() | {"easeParams": numbers},
            "easeParams",
        )
        fields = [
            (title, editor.number(params.item(i), low, 1000, step))
            for i, (title, low, step) in enumerate(wanted)
        ]
        editor.line(*(part for pair in fields for part in pair))
    return holder


_FORM_EDITORS: dict[Form, Callable[[Editor, Slot, Context, QWidget], None]] = {
    Form.FIXED: fixed,
    Form.RANGE: _range,
    Form.LIST: _list,
    Form.STEPPED: _stepped,
    Form.EASED: _eased,
    Form.CURVE: _curve,
}
