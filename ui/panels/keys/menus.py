"""The sheet's menus: what can be added, and what can be done to whatever is under the pointer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence

from studio.project.changes.clip_timing import remove_mark, remove_section
from studio.project.clips.properties import EMITTER_SETTING, PROPERTIES, property_of
from studio.project.clips.timing import END, START
from studio.project.clips.tracks import HOLD, Bezier, TrackName
from studio.project.cue_terms import MAX_GAIN
from ui.panels.keys.actions import SheetActions
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.hits import Hit
from ui.panels.keys.key_editing import EASY
from ui.widgets.menus import LiveMenu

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


def _keys(keys: str) -> str:
    """They are only shown: the sheet itself answers them."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


class Menus:
    def __init__(self, canvas: SheetCanvas, actions: SheetActions) -> None:
        self._canvas, self._keys, self._actions = canvas, canvas.keys, actions

    def to_add(self, menu: LiveMenu) -> None:
        """To the selected layers, and at the playhead."""
        editing = self._canvas.editing
        menu.submenu("Track", partial(self.fill_tracks, editing.layers), usable=bool(editing.layers))
        self._add_timing(menu, editing.key_ms)

    def at(self, hit: Hit, ms: float, menu: LiveMenu) -> None:
        if hit.kind in ("section", "section_end"):
            self._add_section_items(menu, hit.number)
        elif hit.kind == "mark":
            self._add_mark_items(menu, hit.name)
        elif hit.row and hit.row.kind == "sound":
            self._add_sound_items(menu, hit.row.name)
            menu.entry("Delete the sound", partial(self._actions.remove_row, hit.row), _keys("Del"))
        elif hit.kind not in ("ruler", "between_marks"):
            self._add_key_items(menu, hit, ms)
        menu.addSeparator()
        self._add_timing(menu, ms)

    def _change(self, text: str, value: Any, *path: str | int) -> Callable[[], object]:
        return partial(self._keys.document.edit, text, {("clips", self._keys.name, *path): value})

    def _marks(self) -> list[str]:
        marks = self._canvas.placing.marks
        return sorted(
            marks, key=lambda name: (name not in self._keys.clip.marks, name in (START, END), marks[name][:1])
        )

    def _add_timing(self, menu: LiveMenu, ms: float) -> None:
        menu.entry("Add a mark", partial(self._actions.add_mark, ms))
        menu.entry("Start a section", partial(self._actions.add_section, ms))
        self._add_sounds(menu, "Add a sound", ms)

    def _add_sounds(self, menu: LiveMenu, title: str, at: float | str) -> None:
        sounds = self._keys.project.asset_keys("sound")
        menu.listing(title, {key: partial(self._actions.add_sound, key, at) for key in sounds})

    def fill_tracks(self, layers: Sequence[str], menu: LiveMenu, mark: str = "") -> None:
        self._fill_properties(layers, mark, False, menu)
        menu.addSeparator()
        if any(self._keys.clip.layers[layer].emitter for layer in layers):
            menu.submenu("Particles", partial(self._fill_properties, layers, mark, True))
        menu.submenu("Shake", partial(self._fill_shakes, layers, mark))
        if not mark:
            menu.submenu("On a mark", partial(self._fill_marks, layers))

    def _fill_properties(self, layers: Sequence[str], mark: str, of_particles: bool, menu: LiveMenu) -> None:
        clip = self._keys.clip
        for name, own in PROPERTIES.items():
            having = [TrackName(each, name, mark) for each in layers if property_of(clip.layers[each], name)]
            if having and name.startswith(EMITTER_SETTING) == of_particles:
                lacking = [track for track in having if str(track) not in clip.tracks]
                menu.entry(own.title, partial(self._actions.add_tracks, lacking), usable=bool(lacking))

    def _fill_marks(self, layers: Sequence[str], menu: LiveMenu) -> None:
        for mark in self._marks():
            menu.submenu(mark, partial(self.fill_tracks, layers, mark=mark))

    def _fill_shakes(self, layers: Sequence[str], mark: str, menu: LiveMenu) -> None:
        """Where a property has keys already, its shake counts from the start, and is added to them."""
        tracks = self._keys.clip.tracks
        for title, names in _SHAKES.items():
            wanted = [TrackName(layer, name, mark) for layer in layers for name in names]
            wanted = [each._replace(mark=mark or START) if str(each) in tracks else each for each in wanted]
            free = all(str(each) not in tracks for each in wanted)
            menu.entry(title, partial(self._actions.add_tracks, wanted, shaking=True), usable=free)

    def _add_key_items(self, menu: LiveMenu, hit: Hit, ms: float) -> None:
        keys, actions, row, some = self._keys, self._actions, hit.row, bool(self._keys.selected)
        tracks = row.tracks if row else actions.working_tracks()
        menu.entry("Add a key", partial(actions.add_keys, tracks, ms), usable=bool(tracks))
        menu.submenu("Ease", self._fill_eases, usable=some)
        menu.addSeparator()
        menu.entry("Cut", keys.cut, _keys("Ctrl+X"), usable=some)
        menu.entry("Copy", keys.copy, _keys("Ctrl+C"), usable=some)
        menu.entry("Paste", partial(actions.paste, ms), _keys("Ctrl+V"))
        menu.entry("Duplicate", actions.duplicate, _keys("Ctrl+D"), usable=some)
        menu.entry("Delete", keys.delete, _keys("Del"), usable=some)
        menu.addSeparator()
        if row and row.layer:
            menu.submenu("Add a track", partial(self.fill_tracks, [row.layer]))
            title = "Delete the track" if row.kind == "track" else "Delete the layer's tracks"
            menu.entry(title, partial(actions.remove_row, row), usable=bool(row.tracks))
        for title, folded in (("Fold all", True), ("Unfold all", False)):
            menu.entry(title, partial(self._canvas.fold, set(keys.clip.layers), folded))

    def _fill_eases(self, menu: LiveMenu) -> None:
        for title, ease in _EASES.items():
            menu.entry(title, partial(self._keys.set_ease, ease), "F9" if ease == EASY else "")

    def _add_section_items(self, menu: LiveMenu, index: int) -> None:
        keys, section = self._keys, self._keys.clip.sections[index]
        loops, lands = section.fill == "loop", keys.clip.skip_to == section.name
        menu.entry("Rename", partial(self._actions.rename_mark, section.name))
        looping = self._change(
            "Set a section's loop", "stretch" if loops else "loop", "sections", index, "fill"
        )
        menu.entry("Loops", looping, ticked=loops)
        landing = self._change("Set where a skip lands", None if lands else section.name, "skip_to")
        menu.entry("A skip lands here", landing, ticked=lands)
        removed = partial(remove_section, keys.project, keys.name, index)
        menu.entry(
            "Delete the section",
            partial(keys.edit, "Delete a section", removed),
            usable=len(keys.clip.sections) > 1,
        )

    def _add_mark_items(self, menu: LiveMenu, mark: str) -> None:
        keys, layers, is_own = self._keys, self._canvas.editing.layers, mark in self._keys.clip.marks
        menu.entry("Rename", partial(self._actions.rename_mark, mark), usable=is_own)
        menu.submenu("Add a track on it", partial(self.fill_tracks, layers, mark=mark), usable=bool(layers))
        self._add_sounds(menu, "Add a sound on it", mark)
        removed = partial(remove_mark, keys.project, keys.name, mark)
        menu.entry("Delete the mark", partial(keys.edit, "Delete a mark", removed), usable=is_own)

    def _add_sound_items(self, menu: LiveMenu, name: str) -> None:
        sound, now = self._keys.clip.sounds[name], self._canvas.editing.key_ms
        moments = {"The playhead's time": now} | {mark: mark for mark in self._marks()}

        def fill(field: str, choices: dict[str, Any], inner: LiveMenu) -> None:
            for title, value in choices.items():
                change = self._change("Change a sound", value, "sounds", name, field)
                inner.entry(title, change, ticked=getattr(sound, field) == value)

        menu.entry("Rename", partial(self._actions.rename_sound, name), _keys("F2"))
        menu.submenu(
            "Plays", partial(fill, "key", {key: key for key in self._keys.project.asset_keys("sound")})
        )
        menu.submenu("Starts at", partial(fill, "at", moments))
        menu.submenu("Stops at", partial(fill, "until", {"Its own end": None} | moments))
        menu.submenu(
            "Volume",
            partial(fill, "gain", {f"{gain:.0%}": gain for gain in sorted({*_GAINS, sound.gain})}),
        )
        fades = sorted({0, 50, 100, 250, 500, 1000, sound.fade_out_ms})
        menu.submenu("Fades out over", partial(fill, "fade_out_ms", {f"{ms:g} ms": ms for ms in fades}))
        menu.entry(
            "Loops",
            self._change("Change a sound", not sound.loop, "sounds", name, "loop"),
            ticked=sound.loop,
        )
