"""The open project, with its undo history. Every panel and gizmo changes it through `edit`."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from studio.base.errors import InputError
from studio.project.edits import Changes, edited
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import Template
from studio.project.storage import load_project, save_project
from studio.project.templates import copy_into_new_folder, create_project


class _Change(QUndoCommand):
    """Projects are immutable and share what did not change, so one command type serves every edit."""

    def __init__(self, text: str, before: Project, after: Project, show: Callable[[Project], None]) -> None:
        super().__init__(text)
        self._before, self._after, self._show = before, after, show

    def undo(self) -> None:
        self._show(self._before)

    def redo(self) -> None:
        self._show(self._after)


class Document(QObject):
    changed = Signal()
    opened = Signal()
    """Another project has taken this one's place. `changed` follows."""
    saved = Signal()
    refused = Signal(str)
    """An edit was not valid, and changed nothing."""

    def __init__(self, opened: tuple[Path, Project] | None = None) -> None:
        """Opens the given project, or the card sample."""
        super().__init__()
        self.history = QUndoStack(self)
        self._sample_folder: TemporaryDirectory[str] | None = None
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
        return self._sample_folder is not None

    @property
    def modified(self) -> bool:
        return self.project != self.saved_project

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    def open(
        self, root: Path, project: Project, sample_folder: TemporaryDirectory[str] | None = None
    ) -> None:
        self.close()
        self._sample_folder, self._gesture = sample_folder, None
        self.project = self.saved_project = project
        self.media = Media(root.absolute(), project.assets.assets)
        self.history.clear()
        self.opened.emit()
        self.changed.emit()

    def open_sample(self, template: Template) -> None:
        folder = TemporaryDirectory(prefix="winstage-sample-", ignore_cleanup_errors=True)
        create_project(Path(folder.name), template)
        self.open(Path(folder.name), load_project(Path(folder.name)), folder)

    def close(self) -> None:
        if self._sample_folder:
            self._sample_folder.cleanup()
            self._sample_folder = None

    def save(self) -> None:
        save_project(self.project, self.root, self.saved_project)
        self.saved_project = self.project
        self.saved.emit()

    def save_as(self, root: Path) -> None:
        copy_into_new_folder([self.root], root)
        self.close()
        self.media.root = root.absolute()
        self.save()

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
        elif after != self.project:
            self.history.push(_Change(text, self.project, after, self._show))
        return True

    def begin_drag(self) -> None:
        """Edits show as they come, and become one undo step at `end_drag`."""
        self._gesture = self._gesture or (self.project, "")

    def end_drag(self, keep: bool = True) -> None:
        if self._gesture is None:
            return
        (before, text), self._gesture = self._gesture, None
        if keep and self.project != before:
            self.history.push(_Change(text, before, self.project, self._show))
        else:
            self._show(before)

    def _show(self, project: Project) -> None:
        self.project = project
        self.media.use(project.assets.assets)
        self.changed.emit()
