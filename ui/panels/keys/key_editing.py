"""What can be done to the open clip's keys, whichever control asks for it."""

import json
from collections.abc import Callable, Collection, Iterable
from operator import is_not
from typing import Any, NamedTuple

from PySide6.QtGui import QGuiApplication

from studio.base.errors import InputError
from studio.base.model import validate
from studio.project.changes.copied_keys import CopiedKeys, copy_keys, paste_keys
from studio.project.changes.keys import (
    KeyEdit,
    KeyRef,
    change_keys,
    keys_of,
    move_keys,
    remove_keys,
    times_of,
)
from studio.project.clips.clip import Clip
from studio.project.clips.tracks import Bezier, Key, TrackName
from studio.project.edits import Changes
from studio.project.project import Project
from studio.project.settings import Orientation
from ui.workbench import Workbench

EASY: Bezier = (0.33, 0, 0.67, 1)
"""In and out: the Bézier that a key starts with."""
_ON_THE_CLIPBOARD = "winstage_keys"


class _Moving(NamedTuple):
    project: Project
    keys: set[KeyRef]
    outcome: tuple[Project, set[KeyRef]]


class KeyEditing:
    """Its edits are for while a clip is open."""

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.document, self.editing = bench, bench.document, bench.clip_editing
        self._moving: _Moving | None = None
        self._selected: tuple[tuple[object, ...], set[KeyRef]] = (None,) * 3, set()

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def name(self) -> str:
        return self.editing.name or ""

    @property
    def clip(self) -> Clip:
        return self.project.clips[self.name]

    @property
    def orientation(self) -> Orientation:
        return self.bench.programme.orientation

    @property
    def selected(self) -> set[KeyRef]:
        """Between an edit or a turn of the stage and the next selection, some may be gone."""
        editing, (basis, _) = self.editing, self._selected
        if any(map(is_not, now := (editing.keys, editing.clip, self.orientation), basis)):
            counts = {track: len(editing.keys_of(track)) for track in {track for track, _ in editing.keys}}
            self._selected = now, {key for key in editing.keys if key[1] < counts[key[0]]}
        return self._selected[1]

    def key(self, ref: KeyRef) -> Key:
        return keys_of(self.clip.tracks[ref[0]], self.orientation)[ref[1]]

    def of_tracks(self, tracks: Iterable[str]) -> set[KeyRef]:
        return {(track, index) for track in tracks for index in range(len(self.editing.keys_of(track)))}

    def select(self, keys: Collection[KeyRef]) -> None:
        """And their layers."""
        owners = {TrackName.of(track).layer for track in {track for track, _ in keys}}
        same = not keys or owners == set(self.editing.layers)
        self.editing.select(
            self.editing.layers if same else (n for n in self.clip.layers if n in owners), keys
        )

    def edit(self, text: str, make: Callable[[], Changes | KeyEdit]) -> bool:
        """Keys that it moves or makes are selected. False if it was refused."""
        if (made := self.document.attempt(make)) is None:
            return False
        done = self.document.edit(text, made.changes if isinstance(made, KeyEdit) else made)
        if done and isinstance(made, KeyEdit):
            self.select(made.keys)
        return done

    def change(self, text: str, keys: Collection[KeyRef], **fields: Any) -> None:
        self.edit(text, lambda: change_keys(self.project, self.name, keys, self.orientation, **fields))

    def set_ease(self, ease: str | Bezier) -> None:
        self.change("Set the ease", self.selected, ease=ease, overshoot=None)

    def move(self, by_ms: float) -> None:
        """Moves that follow one another count from the first, so that a key which they pass comes back."""
        if not (now := self.selected):
            return
        last = self._moving
        if not (last and last.outcome[0] is self.project and last.outcome[1] == now):
            last = _Moving(self.project, now, (self.project, now))
        was, is_now = (
            min(times_of(project.clips[self.name], keys, self.orientation))
            for project, keys in ((last.project, last.keys), last.outcome)
        )
        total = is_now - was + by_ms
        self.edit("Move keys", lambda: move_keys(last.project, self.name, last.keys, total, self.orientation))
        self._moving = last._replace(outcome=(self.project, self.selected))

    def delete(self, text: str = "Delete keys") -> None:
        keys = self.selected
        self.edit(text, lambda: KeyEdit(remove_keys(self.project, self.name, keys, self.orientation), set()))

    def copy(self) -> None:
        if self.selected:
            copied = copy_keys(self.clip, self.selected, self.orientation)
            QGuiApplication.clipboard().setText(
                json.dumps({_ON_THE_CLIPBOARD: copied.model_dump(mode="json")})
            )

    def cut(self) -> None:
        self.copy()
        self.delete("Cut keys")

    def paste(self, at_ms: Callable[[str], float]) -> None:
        """`at_ms` gives the time for a track, as that track counts it."""

        def pasted() -> KeyEdit:
            copied = _from_the_clipboard()
            at = min(map(at_ms, copied.tracks), default=0)
            return paste_keys(self.project, self.name, copied, at, self.orientation, self.editing.layers)

        self.edit("Paste keys", pasted)

    def duplicate(self, gap_ms: float) -> None:
        """The copies start that long after the last of the selection."""
        if keys := self.selected:
            copied = copy_keys(self.clip, keys, self.orientation)
            at = max(times_of(self.clip, keys, self.orientation)) + gap_ms
            self.edit(
                "Duplicate keys", lambda: paste_keys(self.project, self.name, copied, at, self.orientation)
            )


def _from_the_clipboard() -> CopiedKeys:
    try:
        data = json.loads(QGuiApplication.clipboard().text())[_ON_THE_CLIPBOARD]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError("The clipboard holds no keys: select some and copy them first") from error
    return validate(CopiedKeys, data, "The clipboard")
