"""The process that checks the project, since a thread would take turns with playback for the interpreter."""

from contextlib import suppress
from multiprocessing.connection import Connection

from studio.project.media import Media
from ui.background.mirror import Mirror
from ui.background.priority import give_way


def work(window: Connection) -> None:
    """Answer the folder, a version of its media and an update of the project with findings and checklist."""
    give_way()
    from studio.checks.checklist import checklist_from
    from studio.checks.registry import Checker
    from studio.references.store import records_stamp

    checker, mirror, media, read = Checker(), Mirror(), None, None
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            root, version, update = window.recv()
            project = mirror.project_after(update)
            if media is None or read != (root, version):
                media, read = Media(root, project.assets.assets), (root, version)
            found = checker.findings(project, media, (read, records_stamp(root)))
            window.send((found, checklist_from(found, project)))
