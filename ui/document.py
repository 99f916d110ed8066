"""The open project, with its undo history. Every panel and gizmo changes it through `edit`."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from studio.base.errors import InputError
from studio.project.edits import Changes, edited
from studio.project.media import Media
from studio.project.project import Project
from studio.project.safety.drafts import Draft
from studio.project.safety.merging import changed_files, merge
from studio.project.settings import Template
from studio.project.storage import open_stored, save_edits
from studio.project.stored import Stored, read_stored
from studio.project.templates import create_project

_Made = TypeVar("_Made")


class _Change(QUndoCommand):
    """Projects are immutable and share what did not change, so one command type serves every edit."""

    def __init__(
        self, text: str, before: Project, after: Project, step: Callable[[Project, Project], None]
    ) -> None:
        super().__init__(text)
        self._before, self._after, self._step = before, after, step

    def undo(self) -> None:
        self._step(self._after, self._before)

    def redo(self) -> None:
        self._step(self._before, self._after)


class Document(QObject):
    changed = Signal()
    opened = Signal()
    """Another project has taken this one's place. `changed` follows."""
    cancelling = Signal()
    """A drag is about to be taken back."""
    saved = Signal()
    refused = Signal(str)
    """An edit was not valid, and changed nothing."""

    def __init__(self, opened: tuple[Path, Project | Stored] | None = None) -> None:
        """Opens the given project, or the card sample."""
        super().__init__()
        self.history = QUndoStack(self)
        self.draft = Draft()
        self.saving = asyncio.Lock()
        """Held from the wish to save until it is done or given up, questions included."""
        self._writing = False
        self._gesture: tuple[Project, str] | None = None
        if opened:
            self.open(*opened)
        else:
            self.open_sample("cards")

    @property
    def root(self) -> Path:
        return self.media.root

    @property
    def is_sample(self) -> bool:
        """A sample lives in a scratch folder, so its first save has to ask where."""
        return self.root == self.draft.sample

    @property
    def saved_project(self) -> Project:
        return self.stored.project

    @property
    def modified(self) -> bool:
        """Also while a save is being written, since what the folder will hold is not yet known."""
        return self._writing or bool(changed_files(self.saved_project, self.project))

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    def open(self, root: Path, found: Project | Stored, draft: Draft | None = None) -> None:
        self.close()
        self.draft, self._gesture = draft or Draft(), None
        self.stored = found if isinstance(found, Stored) else Stored(found)
        self.project = self.stored.project
        self.media = Media(root.absolute(), self.project.assets.assets)
        self.history.clear()
        self.opened.emit()
        self.changed.emit()

    def open_sample(self, template: Template) -> None:
        try:
            (draft := Draft()).claim()
        except InputError:  # The user's own folder cannot be written.
            (draft := Draft(Path(mkdtemp(prefix="winstage-sample-")))).claim()
        create_project(draft.sample, template)
        self.open(draft.sample, open_stored(draft.sample), draft)

    def close(self) -> None:
        self.draft.discard()

    def require_whole(self) -> None:
        """Raise `InputError` while a file has a substitute: for output that must not hold one."""
        files = self.project.files()
        for file, error in self.stored.broken.items():
            if file in files:
                raise InputError(f"{error.cause}. Mend it first: a substitute is playing", file, error.place)

    async def write(self, replacing: Collection[str] = ()) -> None:
        """Only under `saving`. Editing goes on meanwhile, and those edits stay unsaved.

        An outside change to a value that was edited here raises `InputError`.
        """
        self.end_drag()
        project, media, self._writing = self.project, self.media, True
        try:
            stored = await asyncio.to_thread(save_edits, project, self.root, self.stored, replacing)
        finally:
            self._writing = False
        if media is self.media:
            # What else the folder holds is left to be noticed, like any other outside change.
            has_more = changed_files(project, stored.project)
            self.stored = Stored(project, broken=stored.broken) if has_more else stored
            self.saved.emit()

    def save_in_copy(self, root: Path) -> None:
        """Carry on in `root`, a copy of the project's folder. What is on screen wins over what that holds."""
        found, own = read_stored(root, self.stored), self.project
        project = merge(self.saved_project, own, found.project, mine_wins=True).project
        touched = changed_files(found.project, project)
        replacing = [file for file in found.broken if file in touched or file not in found.contents]
        stored = save_edits(project, root, found, replacing)
        self.media.move_to(root.absolute())
        self.close()
        self.draft, self.stored = Draft(), stored
        if changed_files(self.project, stored.project):
            self._show(stored.project)
        self.saved.emit()

    def follow(self, found: Stored, project: Project) -> None:
        """The folder now holds `found`, and `project` is that with the unsaved edits. Not an undo step."""
        if project.settings.template != self.project.settings.template:
            self.open(self.root, found)
        else:
            self.stored = found
            self._show(project)

    def put(self, text: str, project: Project) -> None:
        """Make a whole project one undo step."""
        if changed_files(self.project, project):
            self.history.push(_Change(text, self.project, project, self._step))

    def edit(self, text: str, changes: Changes) -> bool:
        """Make one undo step called `text`, or extend the drag under way. False if it was refused."""
        try:
            after = edited(self.project, changes)
        except InputError as error:
            self.refused.emit(str(error))
            self.changed.emit()
            return False
        if self._gesture:
            self._gesture = self._gesture[0], text
            self._show(after)
        else:
            self.put(text, after)
        return True

    def attempt(self, work: Callable[[], _Made], subject: str = "") -> _Made | None:
        """An `InputError` from `work` is told like a refused edit, so each field shows its value again."""
        try:
            return work()
        except InputError as error:
            self.refused.emit(f"{subject}: {error}" if subject else str(error))
            self.changed.emit()
            return None

    def begin_drag(self) -> None:
        """Edits show as they come, and become one undo step at `end_drag`."""
        self._gesture = self._gesture or (self.project, "")

    def end_drag(self, keep: bool = True) -> None:
        if self._gesture is None:
            return
        if not keep:
            self.cancelling.emit()
        (before, text), self._gesture = self._gesture, None
        if keep and changed_files(before, self.project):
            self.history.push(_Change(text, before, self.project, self._step))
        else:
            self._show(before)

    async def next_poll(self, seconds: float) -> None:
        """Sleep, and sit out any drag: a thread that looks at the disk would slow each of its frames."""
        await asyncio.sleep(seconds)
        while self.dragging:
            await asyncio.sleep(seconds)

    def _step(self, origin: Project, goal: Project) -> None:
        """Make only the step's own changes, so that what has come from outside since then stays."""
        project, clashes = (goal, []) if self.project is goal else merge(origin, goal, self.project)
        self._show(project)
        if clashes:
            self.refused.emit(f"Left as it was changed outside this window: {', '.join(clashes)}")

    def _show(self, project: Project) -> None:
        self.project = project
        self.media.use(project.assets.assets)
        self.changed.emit()
