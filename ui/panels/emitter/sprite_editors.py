"""Editors for the texture, its frames and its animations."""

from itertools import count
from typing import Any

from PySide6.QtWidgets import QWidget

from studio.art.frame_runs import animations_among
from studio.particles.keys import choices_of
from studio.project.edits import ABSENT
from studio.project.intake.asset_changes import following, playing_order
from ui.panels.emitter.context import Context
from ui.widgets.editor import Editor, Slot
from ui.widgets.frame_picker import FramePicker
from ui.widgets.pieces import tool_button


def texture(editor: Editor, slot: Slot, context: Context) -> None:
    document = context.bench.document

    def change(key: str) -> None:
        old, new = playing_order(context.sheet), playing_order(document.media.sheet(key))
        context.whole.write(following(context.preset, context.preset_name, key, old, new))

    titles = {slot.read(): f"{slot.read()} (missing)"} | {
        key: key for key in document.project.asset_keys("picture")
    }
    chooser = editor.choice(Slot(slot.name, slot.read, change), dict(sorted(titles.items())))
    editor.line(chooser, grow=chooser)


def _long_form(slot: Slot, names: str) -> Slot:
    """`frame` and `anim` are edited in their long form, and stored in the shortest that says the same."""

    def shown(value: Any) -> Any:
        return (
            value if isinstance(value, dict) else {names: [] if value is None else choices_of(value, names)}
        )

    def stored(value: Any) -> Any:
        return ABSENT if not value[names] else value if value.get("cycle") else value[names]

    return slot.seen_as(shown, stored)


def _order(editor: Editor, slot: Slot, *trailing: QWidget) -> None:
    order = editor.choice(slot.part("cycle", False), {False: "At random", True: "In turn"})
    order.setFixedWidth(92)
    editor.follow(slot, lambda value: order.setEnabled(bool(value.get("frames") or value.get("anims"))))
    each = editor.number(slot.part("quantity", 1), 1, step=0.1, decimals=0, unit="each")
    each.setFixedWidth(60)
    editor.line(order, each, None, *trailing, grow=editor)
    editor.follow(slot, lambda value: each.setVisible(bool(value.get("cycle"))))


def _picker(editor: Editor, slot: Slot, context: Context) -> None:
    picker = FramePicker(slot.name, context.sheet)
    editor.line(editor.bind(picker, slot, picker.show_frames), grow=picker)


def frames(editor: Editor, slot: Slot, context: Context) -> None:
    choice = _long_form(slot, "frames")
    picked = choice.part("frames")
    _picker(editor, picked, context)
    _order(
        editor,
        choice,
        tool_button("All frames", lambda: picked.write(playing_order(context.sheet)), text="All"),
    )


def animations(editor: Editor, slot: Slot, context: Context) -> None:
    choice = _long_form(slot, "anims")
    defined = Slot("animation", lambda: context.preset.anims, context.whole.part("anims").write)
    for index in range(len(context.preset.anims)):
        _animation(editor, defined.item(index), choice.part("anims"), context)
    title = "Add an animation" if context.preset.anims else "Animate the frames"
    add = tool_button("Add an animation", lambda: _add_animation(context), "mdi6.plus", title)
    if len(context.preset.anims) > 1:
        _order(editor, choice, add)
    else:
        editor.line(add, None)


def _animation(editor: Editor, slot: Slot, playing: Slot, context: Context) -> None:
    key = slot.read()["key"]
    plays = Slot(
        f"{slot.name} plays",
        lambda: key in playing.read(),
        lambda on: playing.write([name for name in playing.read() if name != key] + [key] * on),
    )

    def rename(new: Any) -> None:
        """`ABSENT` removes it."""
        anims = [anim | {"key": new} if anim["key"] == key else anim for anim in context.preset.anims]
        names = [new if name == key else name for name in playing.read()]
        _store(context, [a for a in anims if a["key"] is not ABSENT], [n for n in names if n is not ABSENT])

    name = editor.text(Slot(f"{slot.name} key", lambda: key, rename))
    remove = tool_button(f"Remove {slot.name}", lambda: rename(ABSENT), "mdi6.close")
    editor.line(editor.switch(plays, "Play"), name, remove, grow=name)
    _picker(editor, slot.part("frames"), context)
    rate = editor.number(slot.part("frameRate", 24), 0.01, 1000, 0.2, unit="fps")
    repeat = editor.number(slot.part("repeat", 0), -1, step=0.1, decimals=0)
    editor.line("Rate", rate, "Repeats (−1 loops)", repeat)
    yoyo, random_start = slot.part("yoyo", False), slot.part("randomFrame", False)
    editor.line(editor.switch(yoyo, "There and back"), editor.switch(random_start, "Random start"), None)


def _add_animation(context: Context) -> None:
    preset = context.preset
    taken = {anim["key"] for anim in preset.anims}
    free = (name for n in count(1) if (name := f"{context.preset_name}_{n}") not in taken)
    faces = choices_of(preset.config.get("frame", []), "frames")
    shown = faces if len(faces) > 1 else playing_order(context.sheet)
    by_name = {str(frame): frame for frame in shown}
    runs = [[by_name[name] for name in run] for run in animations_among([*map(str, shown)])]
    if taken:  # One more is asked for: the first that the preset has not got yet.
        had = [anim["frames"] for anim in preset.anims]
        runs = [next((run for run in runs if run not in had), runs[0])]
    added = {next(free): {"frames": run, "frameRate": 20, "repeat": -1, "randomFrame": True} for run in runs}
    anims = [{"key": key} | anim for key, anim in added.items()]
    playing = [name for name in choices_of(preset.config.get("anim", []), "anims") if name in taken]
    _store(context, [*preset.anims, *anims], [*playing, *added], without="frame")


def _store(context: Context, anims: list[Any], playing: list[str], without: str = "") -> None:
    config = {key: value for key, value in context.preset.config.items() if key not in ("anim", without)}
    if playing:
        before = context.preset.config.get("anim")
        config["anim"] = before | {"anims": playing} if isinstance(before, dict) else playing
    context.whole.write(context.whole.read() | {"anims": anims, "config": config})
