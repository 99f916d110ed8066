"""The selected keys' time, value and ease. It shows the earliest, and its edits go to them all."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from studio.project.changes.keys import (
    KeyRef,
    by_track,
    change_keys,
    idle_value,
    shown_value,
    stored_value,
)
from studio.project.changes.tracks import track_property
from studio.project.clips.faults import BINDABLE
from studio.project.clips.parameters import Bound
from studio.project.clips.tracks import Key, TrackName
from studio.project.cue_terms import MAX_MS
from studio.project.edits import Changes
from ui.panels.keys.key_editing import EASY, KeyEditing
from ui.panels.keys.rows import track_title
from ui.panels.keys.track_rows import TrackRows
from ui.panels.keys.value_rows import OWN, ValueRows
from ui.widgets.ease_gallery import BEZIER, EaseButton
from ui.widgets.forms import hint, new_form
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import text
from ui.workbench import Workbench

_STRENGTHS = {"Back": ("Overshoot", 1.70158), "Elastic": ("Overshoot", 1), "Stepped": ("Steps", 1)}
"""What a family's `overshoot` is called, and what Phaser takes for it by default."""


class KeyForm(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._keys = keys = KeyEditing(bench)
        self._before_drag: set[KeyRef] = set()
        self._body, self._form = body, form = new_form()
        self._title = text(style="title")
        self._time = self.wire(
            NumberField("Key's time", 0, MAX_MS, step=2, decimals=2, unit="ms"), self._move
        )
        self._time.drag_began.connect(lambda: setattr(self, "_before_drag", keys.selected))
        self._time.drag_ended.connect(self._let_go_of_time)
        self._ease = EaseButton("Key's ease", for_keys=True)
        self._ease.chosen.connect(lambda name: keys.set_ease(EASY if name == BEZIER else name))
        self._overshoot = NumberField("Overshoot", 0, 100, step=0.02, decimals=2)
        self._steps = NumberField("Steps", 1, 100, step=0.1)
        self._bend = NumberField("Bend", -10, 10, step=0.01, decimals=2)
        for field, name in ((self._overshoot, "overshoot"), (self._steps, "overshoot"), (self._bend, "bend")):
            self.wire(field, partial(self._change, f"Set the {field.accessibleName().lower()}", name))
        self._handles, self._handle_fields = self._make_handles()
        self._about_ease = hint("")
        form.addRow(self._title)
        form.addRow("Time", self._time)
        self._value = ValueRows(self, form, self._set_value)
        form.addRow("Ease", self._ease)
        form.addRow("Overshoot", self._overshoot)
        form.addRow("Steps", self._steps)
        form.addRow("Handles", self._handles)
        form.addRow("Bend", self._bend)
        form.addRow("", self._about_ease)
        self._track = TrackRows(self, form, keys)
        self.add_scroll_area().setWidget(body)
        bench.clip_editing.changed.connect(self.refresh_if_seen)
        bench.programme.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        keys = self._keys
        self._body.setVisible(bool(selected := keys.selected))
        if not selected:
            return
        track, _ = first = self._first()
        key, clip, tracks = keys.key(first), keys.clip, by_track(selected)
        own, name = track_property(clip, track), TrackName.of(track)
        count = f"{len(selected):,} keys" if len(selected) > 1 else "Key"
        of = f"{len(tracks)} tracks" if len(tracks) > 1 else f"{name.layer} · {track_title(clip, track)}"
        self._title.setText(f"{count} of {of}")
        self._time.set_value(key.ms)
        self._time.setToolTip(f"After {name.mark}" if name.mark else "")
        kinds = {(each.type, each.unit) for each in map(partial(track_property, clip), tracks)}
        value = shown_value(clip, track, key.value, keys.orientation)
        self._value.show_value(own if len(kinds) == 1 else None, value, self._sources(first))
        eased = [each for each in selected if each[1]]
        glides = any(kind not in ("flag", "words") for kind, _ in kinds)
        self._show_ease(keys.key(self._first(eased=True)) if eased and glides else None, own.type == "place")
        self._about_ease.setText(
            "On the way to this key." if eased else "An ease is on the way to a key, and this is the first."
        )
        self._form.setRowVisible(self._about_ease, glides)
        self._track.show_track(track)

    def _first(self, eased: bool = False) -> KeyRef:
        chosen = by_track(each for each in self._keys.selected if each[1] or not eased)
        among = ((track, min(indexes)) for track, indexes in chosen.items())
        return min(among, key=lambda each: (self._keys.key(each).ms, each))

    def _make_handles(self) -> tuple[QWidget, list[NumberField]]:
        grid, fields = QGridLayout(holder := QWidget()), []
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for index in range(4):
            name = f"{'Second' if index // 2 else 'First'} handle's {'value' if index % 2 else 'time'}"
            field = NumberField(name, *((-100, 100) if index % 2 else (0, 1)), step=0.01, decimals=3)
            field.setToolTip(f"{name}, as a share of the way")
            grid.addWidget(self.wire(field, partial(self._set_handle, index)), *divmod(index, 2))
            fields.append(field)
        return holder, fields

    def _show_ease(self, key: Key | None, bends: bool) -> None:
        ease = key.ease if key else ""
        named = ease if isinstance(ease, str) else BEZIER
        title, usual = _STRENGTHS.get(named.partition(".")[0], ("", 0))
        self._form.setRowVisible(self._ease, key is not None)
        self._ease.show_ease(named)
        for field in (self._overshoot, self._steps):
            self._form.setRowVisible(field, field.accessibleName() == title)
            field.set_value(round(usual if key is None or key.overshoot is None else key.overshoot, 2))
        self._form.setRowVisible(self._handles, named == BEZIER)
        for field, number in zip(self._handle_fields, () if isinstance(ease, str) else ease, strict=False):
            field.set_value(number)
        self._form.setRowVisible(self._bend, bends and key is not None)
        self._bend.set_value(key.bend if key else 0)

    def _sources(self, ref: KeyRef) -> dict[str, Any]:
        keys, (track, index) = self._keys, ref
        clip, run = keys.clip, keys.editing.run
        kind, stored = track_property(clip, track).type, keys.key(ref).value
        # A value that becomes the key's own stays what it was.
        own = idle_value(keys.project, keys.name, track, keys.orientation) if stored is None else stored
        if run and (isinstance(own, Bound) or (kind == "place" and isinstance(own, str))):
            played = run.filled(own, kind)
            own = (played.real, played.imag) if kind == "place" else played
            own = f"#{own:06x}" if kind == "colour" else bool(own) if kind == "flag" else own
        sources = {OWN: shown_value(clip, track, own, keys.orientation)}
        if (
            not index
            and clip.layers[TrackName.of(track).layer].kind == "stage"
            and keys.editing.keys_of(track)[1:]
        ):
            sources["Wherever the layer is"] = None
        for name, parameter in clip.parameters.items():
            if parameter.type in BINDABLE[kind]:
                sources[f"Parameter {name}"] = Bound(parameter=name)
        return sources | {f"Layer {name}": name for name in keys.project.layout.layers if kind == "place"}

    def _move(self, ms: float) -> None:
        if self._keys.selected:
            self._keys.move(ms - self._keys.key(self._first()).ms)

    def _let_go_of_time(self, keep: bool) -> None:
        if not keep:
            self._keys.select(self._before_drag)

    def _change(self, title: str, field: str, value: float) -> None:
        self._keys.change(title, self._keys.selected, **{field: value})

    def _set_handle(self, index: int, number: float) -> None:
        numbers = [number if each == index else field.value for each, field in enumerate(self._handle_fields)]
        self._keys.change("Shape the ease", self._keys.selected, ease=numbers)

    def _set_value(self, value: Any) -> None:
        keys = self._keys

        def changes() -> Changes:
            return {
                path: changed
                for track, chosen in by_track(keys.selected).items()
                for path, changed in change_keys(
                    keys.project,
                    keys.name,
                    ((track, index) for index in chosen),
                    keys.orientation,
                    value=stored_value(keys.clip, track, value, keys.orientation),
                ).items()
            }

        keys.edit("Set the key's value", changes)
