"""Keeps a worker process's copy of the project up to date, by sending only the files that have changed."""

from typing import TypeAlias

from studio.base.model import FileModel
from studio.project.project import Project

Update: TypeAlias = dict[str, FileModel | None]
"""All of the project's files. One that is as it was the last time is None."""


class Mirror:
    """Each end of the pipe has one."""

    def __init__(self) -> None:
        self._files: dict[str, FileModel] = {}
        self._project: Project | None = None

    def update_for(self, project: Project) -> Update:
        sent, self._files = self._files, project.files()
        return {file: None if sent.get(file) is content else content for file, content in self._files.items()}

    def project_after(self, update: Update) -> Project:
        """The very same one if nothing has changed."""
        if self._project is None or any(update.values()) or [*update] != [*self._files]:
            self._files = {file: content or self._files[file] for file, content in update.items()}
            self._project = Project.of_files(self._files)
        return self._project
