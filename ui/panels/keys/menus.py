"""The sheet's menus: what can be added, and what can be done to whatever is under the pointer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from studio.project.changes.clip_timing import remove_mark, remove_section
from studio.project.clips.properties import EMITTER_SETTING, PROPERTIES, property_of
from studio.project.clips.timing import END, START
from studio.project.clips.tracks import HOLD, Bezier, TrackName
from studio.project.cue_terms import MAX_GAIN
from ui.panels.keys.actions import SheetActions
from ui.panels.keys.canvas import Canvas
from ui.panels.keys.hits import Hit
from ui.panels.keys.key_editing import EASY

_EASES: dict[str, str | Bezier] = {
    "Linear": "Linear",
    "Ease in": "Cubic.easeIn",
    "Ease out": "Cubic.easeOut",
    "Ease in and out": EASY,
    "Overshoot": "Back.easeOut",
    "Hold": HOLD,
}
_SHAKES = {
    "Place": ("x", "y"),
    "X": ("x",),
    "Y": ("y",),
    "Angle": ("angle",),
    "Scale": ("scale",),
    "Alpha": ("alpha",),
}
_GAINS = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, MAX_GAIN)


def _item(
    menu: QMenu,
    title: str,
    run: Callable[[], object],
    keys: str = "",
    *,
    on: bool | None = None,
    usable: bool = True,
) -> QAction:
    """`keys` are only shown: the sheet itself answers them."""
    shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    action = menu.addAction(title + (f"\t{shown}" if keys else ""))
    action.setCheckable(on is not None)
    action.setChecked(bool(on))
    action.setEnabled(usable)
    action.triggered.connect(lambda: run())
    return action


def _submenu(menu: QMenu, title: str, fill: Callable[[QMenu], None], usable: bool = True) -> None:
    """It is filled when it is first opened."""
    menu.addMenu(inner := QMenu(title, menu))
    inner.setEnabled(usable)
    inner.aboutToShow.connect(lambda: fill(inner) if inner.isEmpty() else None)


class Menus:
    def __init__(self, canvas: Canvas, actions: SheetActions) -> None:
        self._canvas, self._keys, self._actions = canvas, canvas.keys, actions

    def to_add(self) -> QMenu:
        """To the selected layers, and at the playhead."""
        menu, editing = self._new(), self._canvas.editing
        _submenu(menu, "Track", partial(self._fill_tracks, editing.layers), bool(editing.layers))
        self._add_timing(menu, editing.key_ms)
        return menu

    def of_tracks(self, layer: str) -> QMenu:
        self._fill_tracks([layer], menu := self._new())
        return menu

    def at(self, hit: Hit, ms: float) -> QMenu:
        menu = self._new()
        if hit.kind in ("section", "section_end"):
            self._add_section_items(menu, hit.number)
        elif hit.kind == "mark":
            self._add_mark_items(menu, hit.name)
        elif hit.row and hit.row.kind == "sound":
            self._add_sound_items(menu, hit.row.name)
            _item(menu, "Delete the sound", partial(self._actions.remove_row, hit.row), "Del")
        elif hit.kind not in ("ruler", "between_marks"):
            self._add_key_items(menu, hit, ms)
        menu.addSeparator()
        self._add_timing(menu, ms)
        return menu

    def _new(self) -> QMenu:
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _change(self, text: str, value: Any, *path: str | int) -> Callable[[], object]:
        return partial(self._keys.document.edit, text, {("clips", self._keys.name, *path): value})

    def _marks(self) -> list[str]:
        marks = self._canvas.placing.marks
        return sorted(
            marks, key=lambda name: (name not in self._keys.clip.marks, name in (START, END), marks[name][:1])
        )

    def _add_timing(self, menu: QMenu, ms: float) -> None:
        _item(menu, "Add a mark", partial(self._actions.add_mark, ms))
        _item(menu, "Start a section", partial(self._actions.add_section, ms))
        self._add_sounds(menu, "Add a sound", ms)

    def _add_sounds(self, menu: QMenu, title: str, at: float | str) -> None:
        def fill(inner: QMenu) -> None:
            for key in sounds:
                _item(inner, key, partial(self._actions.add_sound, key, at))

        _submenu(menu, title, fill, bool(sounds := self._keys.project.asset_keys("sound")))

    def _fill_tracks(self, layers: Sequence[str], menu: QMenu, mark: str = "") -> None:
        self._fill_properties(layers, mark, False, menu)
        menu.addSeparator()
        if any(self._keys.clip.layers[layer].emitter for layer in layers):
            _submenu(menu, "Particles", partial(self._fill_properties, layers, mark, True))
        _submenu(menu, "Shake", partial(self._fill_shakes, layers, mark))
        if not mark:
            _submenu(menu, "On a mark", partial(self._fill_marks, layers))

    def _fill_properties(self, layers: Sequence[str], mark: str, of_particles: bool, menu: QMenu) -> None:
        clip = self._keys.clip
        for name, own in PROPERTIES.items():
            having = [TrackName(each, name, mark) for each in layers if property_of(clip.layers[each], name)]
            if having and name.startswith(EMITTER_SETTING) == of_particles:
                lacking = [track for track in having if str(track) not in clip.tracks]
                _item(menu, own.title, partial(self._actions.add_tracks, lacking), usable=bool(lacking))

    def _fill_marks(self, layers: Sequence[str], menu: QMenu) -> None:
        for mark in self._marks():
            _submenu(menu, mark, partial(self._fill_tracks, layers, mark=mark))

    def _fill_shakes(self, layers: Sequence[str], mark: str, menu: QMenu) -> None:
        """Where a property has keys already, its shake counts from the start, and is added to them."""
        tracks = self._keys.clip.tracks
        for title, names in _SHAKES.items():
            wanted = [TrackName(layer, name, mark) for layer in layers for name in names]
            wanted = [each._replace(mark=mark or START) if str(each) in tracks else each for each in wanted]
            free = all(str(each) not in tracks for each in wanted)
            _item(menu, title, partial(self._actions.add_tracks, wanted, shaking=True), usable=free)

    def _add_key_items(self, menu: QMenu, hit: Hit, ms: float) -> None:
        keys, actions, row, some = self._keys, self._actions, hit.row, bool(self._keys.selected)
        tracks = row.tracks if row else actions.working_tracks()
        _item(menu, "Add a key", partial(actions.add_keys, tracks, ms), usable=bool(tracks))
        _submenu(menu, "Ease", self._fill_eases, some)
        menu.addSeparator()
        _item(menu, "Cut", keys.cut, "Ctrl+X", usable=some)
        _item(menu, "Copy", keys.copy, "Ctrl+C", usable=some)
        _item(menu, "Paste", partial(actions.paste, ms), "Ctrl+V")
        _item(menu, "Duplicate", actions.duplicate, "Ctrl+D", usable=some)
        _item(menu, "Delete", keys.delete, "Del", usable=some)
        menu.addSeparator()
        if row and row.layer:
            _submenu(menu, "Add a track", partial(self._fill_tracks, [row.layer]))
            title = "Delete the track" if row.kind == "track" else "Delete the layer's tracks"
            _item(menu, title, partial(actions.remove_row, row), usable=bool(row.tracks))
        for title, folded in (("Fold all", True), ("Unfold all", False)):
            _item(menu, title, partial(self._canvas.fold, set(keys.clip.layers), folded))

    def _fill_eases(self, menu: QMenu) -> None:
        for title, ease in _EASES.items():
            _item(menu, title, partial(self._keys.set_ease, ease), "F9" if ease == EASY else "")

    def _add_section_items(self, menu: QMenu, index: int) -> None:
        keys, section = self._keys, self._keys.clip.sections[index]
        loops, lands = section.fill == "loop", keys.clip.skip_to == section.name
        _item(menu, "Rename", partial(self._actions.rename_mark, section.name))
        looping = self._change(
            "Set a section's loop", "stretch" if loops else "loop", "sections", index, "fill"
        )
        _item(menu, "Loops", looping, on=loops)
        landing = self._change("Set where a skip lands", None if lands else section.name, "skip_to")
        _item(menu, "A skip lands here", landing, on=lands)
        removed = partial(remove_section, keys.project, keys.name, index)
        _item(
            menu,
            "Delete the section",
            partial(keys.edit, "Delete a section", removed),
            usable=len(keys.clip.sections) > 1,
        )

    def _add_mark_items(self, menu: QMenu, mark: str) -> None:
        keys, layers, is_own = self._keys, self._canvas.editing.layers, mark in self._keys.clip.marks
        _item(menu, "Rename", partial(self._actions.rename_mark, mark), usable=is_own)
        _submenu(menu, "Add a track on it", partial(self._fill_tracks, layers, mark=mark), bool(layers))
        self._add_sounds(menu, "Add a sound on it", mark)
        removed = partial(remove_mark, keys.project, keys.name, mark)
        _item(menu, "Delete the mark", partial(keys.edit, "Delete a mark", removed), usable=is_own)

    def _add_sound_items(self, menu: QMenu, name: str) -> None:
        sound, now = self._keys.clip.sounds[name], self._canvas.editing.key_ms
        moments = {"The playhead's time": now} | {mark: mark for mark in self._marks()}

        def fill(field: str, choices: dict[str, Any], inner: QMenu) -> None:
            for title, value in choices.items():
                change = self._change("Change a sound", value, "sounds", name, field)
                _item(inner, title, change, on=getattr(sound, field) == value)

        _item(menu, "Rename", partial(self._actions.rename_sound, name), "F2")
        _submenu(
            menu, "Plays", partial(fill, "key", {key: key for key in self._keys.project.asset_keys("sound")})
        )
        _submenu(menu, "Starts at", partial(fill, "at", moments))
        _submenu(menu, "Stops at", partial(fill, "until", {"Its own end": None} | moments))
        _submenu(
            menu,
            "Volume",
            partial(fill, "gain", {f"{gain:.0%}": gain for gain in sorted({*_GAINS, sound.gain})}),
        )
        fades = sorted({0, 50, 100, 250, 500, 1000, sound.fade_out_ms})
        _submenu(menu, "Fades out over", partial(fill, "fade_out_ms", {f"{ms:g} ms": ms for ms in fades}))
        _item(
            menu,
            "Loops",
            self._change("Change a sound", not sound.loop, "sounds", name, "loop"),
            on=sound.loop,
        )
