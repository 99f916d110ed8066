"""The process that writes the live link's show, since a thread would slow every drag.

Unlike other workers it keeps the usual priority, or a busy game would starve it.
"""

from multiprocessing.connection import Connection
from typing import NamedTuple

from studio.base.errors import InputError
from ui.background.mirror import Mirror


class Answer(NamedTuple):
    files: dict[str, bytes | None]
    """All of the show's. One that is as it was the last time is None."""
    problem: str = ""


def work(window: Connection) -> None:
    """Answer the folder, a version of its media and an update of the project with the show's files."""
    from studio.handoff.show.live import LiveShow

    mirror, show, read, sent = Mirror(), None, (None, 0), dict[str, bytes]()
    while True:
        root, version, update = window.recv()
        if show is None or root != read[0]:
            show = LiveShow(root)
        elif version != read[1]:
            show.reread()
        read = root, version
        try:
            files = show.files(mirror.project_after(update))
        except InputError as error:
            window.send(Answer({}, f"The last edit was not sent: {error}"))
        else:
            window.send(Answer({name: None if sent.get(name) == new else new for name, new in files.items()}))
            sent = files
