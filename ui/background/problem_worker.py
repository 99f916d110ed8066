"""The process that checks the project, since a thread would take turns with playback for the interpreter."""

from contextlib import suppress
from multiprocessing.connection import Connection

from studio.base.model import FileModel
from studio.project.media import Media
from studio.project.project import Project
from ui.background.priority import give_way


def work(window: Connection) -> None:
    """Answer the folder, a version of its media and the project's files with findings and checklist.

    A file that is as it was the last time comes as None.
    """
    give_way()
    from studio.checks.checklist import checklist_from
    from studio.checks.registry import Checker
    from studio.references.store import records_stamp

    checker, project, media, read = Checker(), None, None, None
    files: dict[str, FileModel] = {}
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            root, version, changed = window.recv()
            if project is None or any(changed.values()) or [*changed] != [*files]:
                files = {file: content or files[file] for file, content in changed.items()}
                project = Project.of_files(files)
            if media is None or read != (root, version):
                media, read = Media(root, project.assets.assets), (root, version)
            found = checker.findings(project, media, (read, records_stamp(root)))
            window.send((found, checklist_from(found, project)))
