"""A property that can be keyed: its name with a menu, its value at the playhead, and its key button."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QWidget

from studio.project.changes.clip_values import rest_path
from studio.project.changes.keys import idle_value
from studio.project.changes.tracks import add_shake, remove_tracks
from studio.project.clips.faults import BINDABLE, own_marks
from studio.project.clips.parameters import Bound
from studio.project.clips.properties import EMITTER_SETTING, WITHOUT_A_FIELD, Property, rest_value
from studio.project.clips.tracks import TrackName
from studio.project.edits import ABSENT, Changes
from ui.panels.clips.form import OpenClipForm
from ui.stage.clip_tools.moment import Moment, track_name
from ui.style.glyphs import glyph_icon
from ui.style.theme import ACCENT, DIM_TEXT, LINK
from ui.widgets.editor import Choices, Slot
from ui.widgets.field_form import CAPTION_WIDTH, FAR
from ui.widgets.forms import side_by_side
from ui.widgets.menus import LiveMenu, pop_up_under
from ui.widgets.pieces import tool_button

_SETTING_CAPTION_WIDTH = 150
_MARK_KEYS_MS = (0, 120, 400)


@cache
def _diamond(has_keys: bool, is_on_one: bool) -> QIcon:
    glyph = "mdi6.rhombus" if is_on_one else "mdi6.rhombus-outline"
    return glyph_icon({(QIcon.Mode.Normal, QIcon.State.Off): (glyph, ACCENT if has_keys else "#5d6470")})


class PropertyCell(QWidget):
    def __init__(
        self,
        form: OpenClipForm,
        now: Callable[[], Moment],
        layer: str,
        name: str,
        own: Property,
        choices: Choices | None,
    ) -> None:
        super().__init__()
        self._form, self._now, self._layer, self._name, self._own = form, now, layer, name, own
        self._track = track_name(layer, name)
        self._caption = QPushButton(
            own.title, objectName="property_caption", accessibleName=f"{own.title} options"
        )
        self._caption.clicked.connect(lambda: pop_up_under(self._caption, self._offer))
        self._caption.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._key = tool_button(f"Key {own.title}", self._toggle_key)
        self._key.setIconSize(QSize(13, 13))
        self._key.setFixedSize(18, 20)
        self._shown: object = None
        bound = form.depends_on(
            lambda: None if now().track(layer, name) else getattr(self._rest(), "parameter", None)
        )
        is_setting = name.startswith(EMITTER_SETTING)
        self.is_wide = bool(bound) or own.type in ("words", "place") or is_setting
        control = self._bound_control(bound) if bound else self._control(choices)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(4)
        line.addWidget(self._caption)
        line.addWidget(control, 1)
        line.addWidget(self._key)
        self.set_caption_width(_SETTING_CAPTION_WIDTH if is_setting else CAPTION_WIDTH)
        form.on_refresh(self._show_state)

    def set_caption_width(self, width: int) -> None:
        self._caption.setFixedWidth(width)

    def _rest(self) -> Any:
        now = self._now()
        return rest_value(now.clip.layers[self._layer], self._name, now.orientation == "portrait")

    def _edit(self, verb: str, work: Callable[[Moment], Changes]) -> None:
        if not self._form.is_stale and (now := Moment.of(self._form.bench)):
            self._form.does.edit(f"{verb} {self._track}", lambda *_: work(now))

    def _control(self, choices: Choices | None) -> QWidget:
        form, own, layer, name = self._form, self._own, self._layer, self._name

        def write(value: Any) -> None:
            if self._now().track(layer, name) or self._now().auto_key:
                form.bench.transport.pause()  # Or a drag would leave a key at every frame.
            self._edit("Set", lambda now: now.typed(layer, name, value))

        slot = Slot(own.title, lambda: self._now().value(layer, name), write)
        match own.type:
            case "number":
                return form.number(slot, *own.limits, 1 if own.joining == "add" else 0.01, 3, own.unit)
            case "flag":
                return form.switch(slot, "")
            case "colour":
                return form.colour(slot)
            case "place":
                point = slot.seen_as(list, tuple)
                return side_by_side(
                    *(form.number(point.item(axis), -FAR, FAR, 1, 1, "px") for axis in (0, 1))
                )
        return form.choice(slot, choices) if choices else form.text(slot)

    def _bound_control(self, parameter: str) -> QWidget:
        if self._own.type != "number":
            return QLabel(f"unless {parameter} is 0 or empty", textFormat=Qt.TextFormat.PlainText)
        return side_by_side(*self._form.binding(Slot(self._own.title, self._rest, self._set_rest), parameter))

    def _set_rest(self, value: Any) -> None:
        def work(now: Moment) -> Changes:
            return {rest_path(now.project, now.name, self._layer, self._name, now.orientation): value}

        self._edit("Set", work)

    def _state(self) -> tuple[bool, bool, bool]:
        now = self._now()
        differs = now.orientation == "portrait" and self._name in now.clip.layers[self._layer].portrait
        return self._track in now.clip.tracks, now.key_here(self._layer, self._name) is not None, differs

    def _show_state(self) -> None:
        if (state := self._state()) != self._shown:
            has_keys, is_on_one, differs = self._shown = state
            self._key.setIcon(_diamond(has_keys, is_on_one))
            self._key.setToolTip(
                "Remove the key at the playhead" if is_on_one else "Set a key at the playhead"
            )
            self._caption.setStyleSheet(f"color: {LINK if differs else DIM_TEXT}")
            self._caption.setToolTip("Portrait has a value of its own" if differs else "Bind, shake and more")

    def _toggle_key(self) -> None:
        self._form.bench.transport.pause()
        self._edit("Key", lambda now: now.key_toggled(self._layer, self._name))

    def _offer(self, menu: LiveMenu) -> None:
        now, own = self._now(), self._own
        clip, (has_keys, _, differs) = now.clip, self._state()
        if self._name not in WITHOUT_A_FIELD and (own.type == "number" or self._name == "visible"):
            bindings = {
                name: partial(self._set_rest, Bound(parameter=name))
                for name, each in clip.parameters.items()
                if each.type in BINDABLE[own.type] and not now.track(self._layer, self._name)
            }
            menu.listing("Bind to a parameter", bindings)
            if isinstance(self._rest(), Bound):
                menu.entry("Unbind", partial(self._set_rest, now.value(self._layer, self._name)))
        if own.type == "words":
            names = (*clip.parameters, *(("count", "tier") if clip.tiers else ()))
            menu.listing("Mention a parameter", {name: partial(self._mention, name) for name in names})
        if differs:
            menu.entry("Use the landscape value", partial(self._set_rest, ABSENT))
        menu.addSeparator()
        if own.type == "number":
            shake = partial(
                self._edit, "Shake", lambda now: add_shake(now.project, now.name, self._track, now.key_ms)
            )
            menu.entry("Shake from the playhead", shake, usable=not has_keys)
        marks = (*own_marks(clip), *now.project.event_marks(clip))
        menu.listing("Keys from a mark", {mark: partial(self._key_from, mark) for mark in marks})
        clear = partial(self._edit, "Clear", lambda now: remove_tracks(now.name, [self._track]))
        menu.entry("Remove its keys", clear, usable=has_keys)

    def _mention(self, parameter: str) -> None:
        words = self._now().value(self._layer, self._name)
        self._edit("Set", lambda now: now.typed(self._layer, self._name, f"{words} {{{parameter}}}".strip()))

    def _key_from(self, mark: str) -> None:
        """Keys that change nothing yet, with the middle one selected for its value."""
        track = str(TrackName(self._layer, self._name, mark))

        def work(now: Moment) -> Changes:
            value = idle_value(now.project, now.name, track)
            return {
                ("clips", now.name, "tracks", track): {
                    "keys": [{"ms": ms, "value": value} for ms in _MARK_KEYS_MS]
                }
            }

        if track not in self._now().clip.tracks:
            self._edit("Key", work)
        editing = self._form.bench.clip_editing
        if count := len(editing.keys_of(track)):
            editing.select([self._layer], [(track, count // 2)])
