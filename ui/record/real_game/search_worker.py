"""The process that looks through files of books, since parsing would hold up the window's own."""

from contextlib import suppress
from multiprocessing.connection import Connection

from studio.base.errors import InputError


def work(window: Connection) -> None:
    """Given a search, it sends a `float` for each hundredth of a file, then `[result]` or an `InputError`."""
    told = -1.0

    def progress(part: float) -> None:
        nonlocal told
        if round(part, 2) != told:
            window.send(told := round(float(part), 2))

    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            window.send([window.recv()(progress)])
        except InputError as error:
            window.send(error)
