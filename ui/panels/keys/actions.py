"""What the sheet's buttons, menus and keys do at the playhead or on a row."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from PySide6.QtCore import QRect

from studio.project.changes.clip_timing import rename_mark, rename_sound, split_section, unused_mark
from studio.project.changes.keys import SAME_MS, KeyEdit, KeyRef, key_at, set_key
from studio.project.changes.tracks import add_shake, add_track, remove_tracks
from studio.project.clips.timing import START
from studio.project.clips.tracks import TrackName
from studio.project.edits import ABSENT, Changes, ValuePath
from studio.project.names import unused_name
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.metrics import BUTTON_WIDTH, MARKS_TOP, ROW_HEIGHT, SECTIONS_TOP, TITLES_WIDTH
from ui.panels.keys.name_field import NameField
from ui.panels.keys.rows import SheetRow
from ui.panels.keys.snapping import on_frame

_NAME_WIDTH = 140


class SheetActions:
    def __init__(self, canvas: SheetCanvas) -> None:
        self._canvas, self._keys, self._editing = canvas, canvas.keys, canvas.editing

    def own_ms(self, track: str, ms: float | None = None) -> float:
        """A time of the ruler, by default the playhead's, counted from when the track's mark last came."""
        placing, ms = self._canvas.placing, self._editing.key_ms if ms is None else ms
        comings = placing.comings(TrackName.of(track).mark)
        since = max((each - comings[0] for each in comings if each <= ms), default=0)
        return max(placing.lane(track).own(ms - since), 0)

    def working_tracks(self) -> list[str]:
        """Those of the selected keys, or else of the current row, or else of the selected layers."""
        row, layers = self._canvas.current_row, self._editing.layers
        if lit := {track for track, _ in self._keys.selected}:
            return [track for track in self._keys.clip.tracks if track in lit]
        if row and row.layer in layers and len(layers) == 1:
            return [*row.tracks]
        return [track for track in self._keys.clip.tracks if TrackName.of(track).layer in layers]

    def add_keys(self, tracks: Collection[str], ms: float | None = None) -> None:
        """Each holds what its track gives there. A key that is there already is only selected."""
        keys, placing = self._keys, self._canvas.placing
        if not tracks:
            keys.document.refused.emit("Select a track to key, or add one with the + beside a layer.")
            return
        changes: dict[ValuePath, Any] = {}
        made: set[KeyRef] = set()
        for track in tracks:
            own = self.own_ms(track, ms)
            if (index := key_at(keys.clip, track, own, keys.orientation)) is None:
                index = sum(key.ms <= own for key in placing.keys(track))
                changes |= set_key(
                    keys.project, keys.name, track, own, placing.value_at(track, own), keys.orientation
                )
            made.add((track, index))
        keys.edit("Add a key", lambda: KeyEdit(changes, made))

    def add_tracks(self, tracks: Iterable[TrackName], shaking: bool = False) -> None:
        """A plain one starts at the playhead, and one on a mark at the mark."""
        keys, changes, names = self._keys, dict[ValuePath, Any](), []
        for name in tracks:
            ms = self._editing.key_ms if name.mark in ("", START) else 0
            changes |= (add_shake if shaking else add_track)(keys.project, keys.name, str(name), ms)
            names.append(name)
        if keys.document.edit("Add a shake" if shaking else "Add a track", changes):
            self._canvas.fold({name.layer for name in names}, False)
            keys.select(keys.of_tracks(map(str, names)))
            self._canvas.go_to_row(("track", str(names[-1])))

    def remove_row(self, row: SheetRow) -> None:
        keys = self._keys
        if row.kind == "sound":
            keys.document.edit("Delete a sound", {("clips", keys.name, "sounds", row.name): ABSENT})
        else:
            keys.document.edit("Delete tracks", remove_tracks(keys.name, row.tracks))

    def delete(self) -> None:
        """The selected keys, or else the current sound."""
        if self._keys.selected:
            self._keys.delete()
        elif (row := self._canvas.current_row) and row.kind == "sound":
            self.remove_row(row)

    def paste(self, ms: float | None = None) -> None:
        self._keys.paste(lambda track: self.own_ms(track, ms))

    def duplicate(self) -> None:
        """The copies start at the playhead if that is past the selection, and otherwise a frame after it."""
        if selected := self._keys.selected:
            last = max(selected, key=lambda key: self._keys.key(key).ms)
            last_ms = self._keys.key(last).ms
            at_ms = max(self.own_ms(last[0]), on_frame(last_ms, self._canvas.rate, 1))
            self._keys.duplicate(at_ms - last_ms)

    def nudge(self, frames: int) -> None:
        if selected := self._keys.selected:
            first = min(self._keys.key(key).ms for key in selected)
            self._keys.move(on_frame(first, self._canvas.rate, frames) - first)

    def go_to_key(self, step: int, adding: bool = False) -> None:
        """The next (1) or the one before (-1), of the working tracks or else of them all. It is selected."""
        placing, now = self._canvas.placing, self._editing.key_ms
        row, selected = self._canvas.current_row, self._keys.selected
        on_row = (
            row
            and row.tracks
            and row.layer in self._editing.layers
            and {each for each, _ in selected} <= {*row.tracks}
        )
        tracks = row.tracks if row and on_row else self.working_tracks() or placing.clip.tracks
        # The playhead stops at the clip's end, and keys may lie beyond it.
        beyond = [ms for key in selected if (ms := placing.ms_of(*key)) > now >= placing.edges[-1]]
        now = max(beyond, default=now)
        ahead = {
            (track, index): ms
            for track in tracks
            for index, ms in enumerate(placing.times(track))
            if (ms - now) * step >= SAME_MS
        }
        if ahead:
            goal = min(ahead.values(), key=lambda ms: ms * step)
            self._editing.seek_key(goal)
            there = {key for key, ms in ahead.items() if abs(ms - goal) < SAME_MS}
            self._keys.select(there | selected if adding else there)
            self._canvas.reveal(goal)

    def add_mark(self, ms: float) -> None:
        name = unused_mark(self._keys.clip, "mark")
        if self._keys.document.edit("Add a mark", {("clips", self._keys.name, "marks", name): ms}):
            self.rename_mark(name)

    def add_section(self, ms: float) -> None:
        keys, name = self._keys, unused_mark(self._keys.clip, "section")
        if keys.edit("Add a section", lambda: split_section(keys.project, keys.name, ms)):
            self.rename_mark(name)

    def add_sound(self, key: str, at: float | str) -> None:
        name = unused_name(key, self._keys.clip.sounds)
        if self._keys.document.edit(
            "Add a sound", {("clips", self._keys.name, "sounds", name): {"key": key, "at": at}}
        ):
            self._canvas.go_to_row(("sound", name))

    def rename_mark(self, name: str) -> None:
        """Or a section."""
        canvas, keys = self._canvas, self._keys
        canvas.reveal(ms := canvas.placing.comings(name)[0])
        left = min(max(round(canvas.x_of(ms)), canvas.view.left), canvas.width() - _NAME_WIDTH)
        box = QRect(
            left, (MARKS_TOP if name in keys.clip.marks else SECTIONS_TOP) - 3, _NAME_WIDTH, ROW_HEIGHT + 2
        )
        self._ask_name(box, name, lambda new: rename_mark(keys.project, keys.name, name, new))

    def rename_sound(self, name: str) -> None:
        canvas, keys = self._canvas, self._keys
        canvas.go_to_row(("sound", name))
        top = next(top for row, top in canvas.rows_in_sight() if row.id == canvas.current)
        box = QRect(BUTTON_WIDTH - 4, top - 2, TITLES_WIDTH - BUTTON_WIDTH, ROW_HEIGHT + 2)
        self._ask_name(box, name, lambda new: rename_sound(keys.project, keys.name, name, new))

    def _ask_name(self, box: QRect, name: str, renamed: Callable[[str], Changes]) -> None:
        clip = self._keys.name

        def take(new: str) -> None:
            if self._keys.name == clip:
                self._keys.edit(f"Rename {name}", lambda: renamed(new))

        NameField(self._canvas, box, name, take)
