"""The process that looks through files of books, since parsing would hold up the window's own."""

from multiprocessing.connection import Connection


def work(window: Connection) -> None:
    """Given a search, it sends a `float` for each hundredth of a file, and then `[result]`."""
    told = -1.0

    def progress(part: float) -> None:
        nonlocal told
        if round(part, 2) != told:
            window.send(told := round(float(part), 2))

    window.send([window.recv()(progress)])
