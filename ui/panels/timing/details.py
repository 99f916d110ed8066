"""The selected row's own fields, in one line: a sound's gain, a picture's frames, a tween's values."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QMenu,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from studio.project.changes.cue_edits import CUES, position_of
from studio.project.changes.effects import centred_on
from studio.project.cue_parts import AT_REST, CHANNEL_RANGES, MAX_MS, Channel
from studio.project.edits import ValuePath, value_at
from studio.project.intake.asset_changes import playing_order
from studio.project.layout import MAX_PICTURE_SIDE, MAX_RATE, LayerPicture
from studio.project.project import Project
from studio.project.timing import MAX_GAIN, CueRow
from ui.panels.timing.menus import offer
from ui.widgets.chooser import Chooser
from ui.widgets.ease_gallery import EaseButton
from ui.widgets.frame_picker import FramePicker
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel

_STAGE = "the stage"
_STEPS: dict[Channel, float] = {"x": 1, "y": 1, "scale": 0.01, "angle": 1, "alpha": 0.01}


def shape_of(project: Project, row: CueRow) -> object:
    """While this stays the same, the same `Details` serves."""
    layer = project.layout.layers.get(row.layer or "")
    changes = row.tween.changes() if row.tween else {}
    return (
        (row.id, position_of(project, row.id), row.action, row.target),
        [(channel, change.start is None) for channel, change in changes.items()],
        layer and layer.picture and layer.picture.asset,
        ([*project.presets], [*project.layout.layers], [*project.assets.assets]),
    )


class Details(QWidget):
    def __init__(self, panel: Panel, row: CueRow) -> None:
        super().__init__()
        self._panel, self._document, self._row = panel, panel.document, row
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.setSpacing(3)
        self._shows: list[tuple[ValuePath, Callable[[Any], object]]] = []
        project = self._document.project
        path = (*CUES, position_of(project, row.id))
        if row.tween:
            self._add_tween((*path, "tween"))
        elif row.starts_sound:
            self._number("Gain", (*path, "gain"), 0, MAX_GAIN, 0.01, "×")
            self._number("Fade in", (*path, "fade_in_ms"), 0, MAX_MS, 5, "ms")
            self._number("Fade out", (*path, "fade_out_ms"), 0, MAX_MS, 5, "ms")
        elif row.layer:
            self._add_layer(("layout", "layers", row.layer), project.layout.layers[row.layer].picture)
        self._line.addStretch()

    def refresh(self) -> None:
        for path, show in self._shows:
            show(value_at(self._document.project, path))

    def _set(self, title: str, path: ValuePath, value: Any) -> None:
        self._document.edit(f"{self._row.id} {title.lower()}", {path: value})

    def _label(self, text: str) -> None:
        self._line.addWidget(QLabel(text, objectName="bar_label"))

    def _number(
        self,
        title: str,
        path: ValuePath,
        low: float,
        high: float,
        step: float,
        unit: str = "",
        label: bool = True,
    ) -> None:
        field = NumberField(f"{self._row.id} {title.lower()}", low, high, step=step, decimals=2, unit=unit)
        field.setFixedWidth({"ms": 68, "fps": 56}.get(unit, 44))
        if label:
            self._label(title)
        self._line.addWidget(self._panel.wire(field, path))
        self._shows.append((path, field.set_value))

    def _choice(
        self, title: str, path: ValuePath, options: Iterable[str], choose: Callable[[str], object]
    ) -> None:
        box = Chooser(f"{self._row.id} {title.lower()}")
        box.setMinimumContentsLength(7)
        box.addItems(list(options))
        box.textActivated.connect(choose)
        self._label(title)
        self._line.addWidget(box)
        self._shows.append((path, lambda value: box.setCurrentText(value or _STAGE)))

    def _chip(self, title: str, name: str) -> QMenu:
        button = QToolButton(objectName="chip", text=title, accessibleName=f"{self._row.id} {name}")
        menu = QMenu(button)
        button.clicked.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
        self._line.addSpacing(5)
        self._line.addWidget(button)
        return menu

    def _add_layer(self, path: ValuePath, picture: LayerPicture | None) -> None:
        project = self._document.project
        if picture:
            self._add_picture((*path, "picture"), picture)
        else:
            preset = (*path, "preset")
            self._choice("Preset", preset, sorted(project.presets), partial(self._set, "preset", preset))
        others = sorted(name for name in project.layout.layers if name != self._row.target)
        self._choice("On", (*path, "anchor"), [_STAGE, *others], self._place)

    def _place(self, anchor: str) -> None:
        project, layer = self._document.project, self._row.target
        if anchor != (project.layout.layers[layer].anchor or _STAGE):
            changes = centred_on(project, layer, None if anchor == _STAGE else anchor)
            self._document.edit(f"Place {layer} on {anchor}", changes)

    def _add_picture(self, path: ValuePath, picture: LayerPicture) -> None:
        keys = sorted(self._document.project.asset_keys("picture"))
        self._choice("Picture", (*path, "asset"), keys, partial(self._change_asset, path))
        if len((sheet := self._document.media.sheet(picture.asset)).frames) > 1:
            menu, picker = self._chip("Frames…", "frames"), FramePicker("Picture frames", sheet)
            picker.setFixedWidth(320)
            picker.edited.connect(partial(self._set, "frames", (*path, "frames")))
            picker.drag_began.connect(self._document.begin_drag)
            picker.drag_ended.connect(self._document.end_drag)
            holder = QWidgetAction(menu)
            holder.setDefaultWidget(picker)
            menu.addAction(holder)
            self._shows.append(((*path, "frames"), picker.show_frames))
            self._number("Rate", (*path, "rate"), 0.1, MAX_RATE, 0.2, "fps")
            loop = QCheckBox("Loop", accessibleName=f"{self._row.id} loop")
            loop.clicked.connect(lambda: self._set("loop", (*path, "loop"), loop.isChecked()))
            self._line.addWidget(loop)
            self._shows.append(((*path, "loop"), loop.setChecked))
        for side in ("width", "height"):
            self._number(side.title(), (*path, side), 1, MAX_PICTURE_SIDE, 1)

    def _change_asset(self, path: ValuePath, key: str) -> None:
        picture: LayerPicture = value_at(self._document.project, path)
        if key != picture.asset:
            sheet = self._document.media.sheet(key)
            frames = playing_order(sheet) if len(picture.frames) > 1 and len(sheet.frames) > 1 else []
            self._set("picture", path, picture.model_copy(update={"asset": key, "frames": tuple(frames)}))

    def _add_tween(self, path: ValuePath) -> None:
        assert self._row.tween
        self._number("Over", (*path, "duration_ms"), 0, MAX_MS, 5, "ms")
        ease = EaseButton(f"{self._row.id} ease")
        ease.chosen.connect(partial(self._set, "ease", (*path, "ease")))
        self._line.addWidget(ease)
        self._shows.append(((*path, "ease"), ease.show_ease))
        changes = self._row.tween.changes()
        for channel, change in changes.items():
            menu, given = self._chip(channel, channel), change.start is not None
            start = partial(self._set, channel, (*path, channel, "start"))
            offer(menu, "From wherever it is", partial(start, None), not given)
            offer(
                menu, "From a set value", partial(start, change.start if given else AT_REST[channel]), given
            )
            offer(menu, f"Leave {channel} alone", partial(self._set, channel, (*path, channel), None))
            limits = *CHANNEL_RANGES[channel], _STEPS[channel]
            if given:
                self._number(f"{channel} from", (*path, channel, "start"), *limits, label=False)
            self._line.addWidget(QLabel("→", objectName="hint"))
            self._number(f"{channel} to", (*path, channel, "end"), *limits, label=False)
        if unused := [channel for channel in AT_REST if channel not in changes]:
            menu = self._chip("+ Also", "also")
            for channel in unused:
                offer(menu, channel, partial(self._set, channel, (*path, channel), {"end": AT_REST[channel]}))
