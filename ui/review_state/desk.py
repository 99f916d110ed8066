"""What the producer has in front of them: the references, the chosen one, and its versions in the player."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from studio.base.time import Ticks
from studio.references.decoded_capture import DecodedCapture, decode_capture
from studio.references.history import Drawn, Note
from studio.references.record import Reference, Version
from studio.references.store import capture_path
from ui.document import Document
from ui.review_state.note_marks import Mark
from ui.review_state.player import Player
from ui.review_state.view import View
from ui.review_state.watch import ReferenceWatch
from ui.tasks import Tasks


def open_version(root: Path, version: Version, sound: bool = True) -> DecodedCapture:
    captured = version.captured
    fps, frames = (captured.recipe.fps, captured.frames) if captured else (None, None)
    return decode_capture(capture_path(root, version), fps, frames, sound)


def _in(reference: Reference | None, version: Version | None) -> Version | None:
    """The same capture, as the record has it now."""
    versions = reference.versions if reference and version else ()
    return next((each for each in versions if version and each.identity == version.identity), None)


class Unfinished(NamedTuple):
    """A note that has been begun and not added."""

    ref_id: str
    version: Version
    words: str
    strokes: tuple[Drawn, ...]
    frames: tuple[int, int | None]
    time: Ticks
    loop: tuple[Ticks | None, Ticks | None]
    """The player's marked range."""

    @property
    def summary(self) -> str:
        return f"{self.ref_id} v{self.version.number}: {self.words.strip()[:80] or 'a drawing'}"


class Desk(QObject):
    changed = Signal()
    note_wanted = Signal()
    """Put the cursor where a note is written."""
    live_wanted = Signal(Reference, Note)
    """Show a note's moment on the stage."""

    def __init__(self, document: Document, tasks: Tasks) -> None:
        super().__init__()
        self.watch = ReferenceWatch(document, tasks)
        self.player, self.view = Player(tasks), View()
        self.on_board = True
        self.state = ""
        self.reference: Reference | None = None
        self.version: Version | None = None
        self.other: Version | None = None
        """What `version` is compared with."""
        self.note: Note | None = None
        self.capturing: set[str] = set()
        """The ID, or else the state, of each capture in the queue."""
        self.writes: set[asyncio.Task[None]] = set()
        """Edits to records that are on their way to the disk."""
        self._document = document
        self._loaded: object = None
        self._judged: tuple[Version, bool] | None = None
        self._writing_on: tuple[str, Version] | None = None
        self._put_by: dict[object, Unfinished] = {}
        self._resumed: Unfinished | None = None
        document.opened.connect(self._clear)
        self.watch.changed.connect(self._follow_records)
        self.player.loaded.connect(self._seek_note, Qt.ConnectionType.QueuedConnection)
        self.view.changed.connect(lambda: setattr(self.player, "heard", int(self.view.flipped)))

    @property
    def shown_is_stale(self) -> bool:
        if self._judged and self._judged[0] == self.version:
            return self._judged[1]
        return bool(self.reference and self.watch.is_stale(self.reference, self.version))

    def know_stale(self, version: Version, stale: bool) -> None:
        """The survey covers only current versions, and any version can be on screen."""
        if self._judged != (version, stale):
            self._judged = version, stale
            self.changed.emit()

    @property
    def in_player(self) -> bool:
        return self.watch.seen and not self.on_board

    def want_note(self) -> None:
        self.player.pause()
        self.note_wanted.emit()

    def show_board(self, on_board: bool) -> None:
        self.on_board = on_board or not self.state
        self.player.pause()
        self.changed.emit()

    def choose(self, state: str, reference: Reference | None = None, version: Version | None = None) -> None:
        """Without a reference, a state that has none. Without a version, the current one."""
        self.on_board, state = not state, self._document.project.timing.path_now(state)
        if (state, reference, self._default_pair(version)[0]) != (self.state, self.reference, self.version):
            self.state, self.reference, self.note = state, reference, None
            self.view.take_pen("")
            self._show(*self._default_pair(version), keep_time=False)
        self.changed.emit()

    @property
    def next_waiting(self) -> Reference | None:
        """The first after the one on screen, going round."""
        every = list(self.watch.references.values())
        after = every.index(self.reference) + 1 if self.reference in every and not self.on_board else 0
        return next((each for each in (*every[after:], *every[:after]) if each.waits), None)

    def choose_next_waiting(self) -> None:
        if following := self.next_waiting:
            self.choose(following.state, following)

    def compare(self, number: int, other: int = 0) -> None:
        """Choosing the version that was compared with swaps the two."""
        assert self.reference
        assert self.version
        other = self.version.number if other == number else other
        self._show(self.reference.version(number), self.reference.version(other) if other else None)
        self.changed.emit()

    def show_note(self, note: Note) -> None:
        """A note on another version brings that one in beside this."""
        if not (self.reference and self.version and note in self.reference.notes):
            return
        if on_other := note.version != self.version.number:
            self._show(self.version, self.reference.version(note.version))
        self.note, self.on_board = note, False
        self.view.show(self.view.mode, flipped=on_other and self.view.mode == "single")
        self._seek_note()
        self.changed.emit()

    def jump_notes(self, direction: int) -> None:
        beyond = [mark for mark in self.marks() if (mark.first - self.player.frame) * direction > 0]
        if beyond:
            self.show_note(min(beyond, key=lambda mark: mark.first * direction).note)

    def marks(self) -> list[Mark]:
        marks, player = [], self.player
        notes, still_open = (self.reference.notes, self.reference.open_notes) if self.reference else ([], [])
        for side, (version, capture) in enumerate(
            zip((self.version, self.other), player.captures, strict=False)
        ):
            for note in (note for note in notes if version and note.version == version.number):
                ends = (
                    min(frame, capture.frames - 1) for frame in (note.frame, note.last_frame or note.frame)
                )
                first, last = (player.frame_showing(capture, frame) for frame in ends)
                marks.append(Mark(note, side, first, last, note in still_open))
        return [mark for mark in marks if mark.open or mark.note == self.note or not mark.side]

    def frames_for_note(self) -> tuple[int, int | None]:
        """The marked range, or else the frame that shows."""
        player = self.player
        if not player.captures:
            return 0, None
        first, last = (
            min(each, player.captures[0].frames - 1) for each in player.marked or [player.frame] * 2
        )
        return first, last if last > first else None

    def in_hand(self) -> Unfinished | None:
        view, player = self.view, self.player
        if not (self._writing_on and view.has_note):
            return None
        if not player.captures and (resumed := self._resumed):  # Its capture is still being opened.
            return resumed._replace(words=view.words, strokes=view.draft)
        frames, loop = self.frames_for_note(), (player.loop_in, player.loop_out)
        return Unfinished(*self._writing_on, view.words, view.draft, frames, player.time, loop)

    @property
    def unfinished(self) -> list[Unfinished]:
        """The notes that were left on other versions, and the one on screen."""
        return [*self._put_by.values(), *filter(None, [self.in_hand()])]

    def take_back(self, notes: Sequence[Unfinished]) -> None:
        """From a window that has gone. The last, which was on screen there, is shown."""
        self.choose("")
        self._put_by |= {note.version.identity: note for note in notes}
        for reference in self.watch.references.values():
            if version := _in(reference, notes[-1].version):
                self.choose(reference.state, reference, version)

    def drop(self, *notes: Unfinished) -> None:
        for note in notes:
            self._put_by.pop(note.version.identity, None)
            if self._writing_on and self._writing_on[1].identity == note.version.identity:
                self.view.set_note("", ())

    def close(self) -> None:
        self.watch.set_seen(False)
        self.player.close()

    def _clear(self) -> None:
        self.choose("")

    def _seek_note(self) -> None:
        if mark := next((mark for mark in self.marks() if mark.note == self.note), None):
            self.player.show_frame(mark.first)

    def _default_pair(self, version: Version | None = None) -> tuple[Version | None, Version | None]:
        """By default the current version, against the last approved one; failing that, the one before it."""
        if not (self.reference and (current := version or self.reference.current)):
            return None, None
        if current == self.reference.approved:
            return current, None
        earlier = [
            each for each in (*self.reference.proposals, self.reference.approved) if each and each.file
        ]
        return current, next((each for each in reversed(earlier) if each != current), None)

    def _show(self, version: Version | None, other: Version | None, keep_time: bool = True) -> None:
        self.version, self.other = version, other if other and other.file else None
        resumed = self._swap_note()
        versions = [each for each in (version, self.other) if each and version and version.file]
        if (
            wanted := (self._document.root, [(each.link, each.sha256) for each in versions])
        ) != self._loaded or self.player.problem:
            self._loaded, self.note = wanted, None
            self.view.show(self.view.mode)
            opening = partial(open_version, self._document.root)
            self.player.load(
                lambda: [opening(each) for each in versions], keep_time, resumed.time if resumed else 0
            )
            if resumed and not keep_time:
                self.player.loop_in, self.player.loop_out = resumed.loop

    def _swap_note(self) -> Unfinished | None:
        """A half-written note stays with its version. Gives the one that is taken up again."""
        now = (self.reference.id, self.version) if self.reference and self.version else None
        if now == self._writing_on:
            return None
        if left := self.in_hand():
            self._put_by[left.version.identity] = left
        self._writing_on = now
        self._resumed = resumed = self._put_by.pop(now[1].identity, None) if now else None
        self.view.set_note(resumed.words if resumed else "", resumed.strokes if resumed else ())
        return resumed

    def _follow_records(self) -> None:
        """A new version never takes the player while it is watched: the wrong one might be approved."""
        before, references = self.reference, self.watch.references
        first_of_state = next((each for each in references.values() if each.state == self.state), None)
        self.reference = now = references.get(before.id) if before else first_of_state
        if (before and before.versions) != (now and now.versions):
            version, other = (_in(now, each) for each in (self.version, self.other))
            if version and self.in_player:
                self._show(version, other)
            else:
                self._show(*self._default_pair(), keep_time=False)
        self.changed.emit()
